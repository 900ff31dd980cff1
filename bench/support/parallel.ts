/** `work` for each of 0 to `count` − 1, a few at a time. The first failure stops the rest. */
export async function inParallel<Result>(
  count: number,
  work: (index: number) => Promise<Result>,
  width = 12,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  const worker = async (): Promise<void> => {
    for (let index = next++; index < count; index = next++) results[index] = await work(index);
  };
  try {
    await Promise.all(Array.from({ length: width }, worker));
  } finally {
    next = count;
  }
  return results;
}
