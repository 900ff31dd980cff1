import { againstRelease } from '../../../bench/cost/report';
import { record, type Result } from '../../../bench/cost/result';

function resultOf(cpuUs: { rottesmell: number[]; release: number[] }) {
  const result = { rows: [], titles: { release: '0.1.0' } } as unknown as Result;
  for (const contestant of ['rottesmell', 'release'] as const) {
    for (const figure of cpuUs[contestant])
      record(result, { name: 'release', tables: 2_000, contestant }, { cpuUs: figure });
  }
  return result;
}

describe('the comparison with the last release', () => {
  it("gives the median and the range of the rounds' ratios, not the ratio of the medians", () => {
    const result = resultOf({ rottesmell: [90, 240, 285], release: [100, 200, 300] });
    expect(againstRelease(result)).toMatch(/takes 0\.95 times .* \(0\.90 to 1\.20\)/);
  });

  it('gives nothing when a trial is missing from a round', () => {
    expect(againstRelease(resultOf({ rottesmell: [90, 240], release: [100] }))).toBe('');
  });
});
