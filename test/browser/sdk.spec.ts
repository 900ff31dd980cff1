import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import type { Table } from '../../src/client';
import { packageFile } from '../../src/common/package-files';
import { useNode } from '../support/app';
import { linkTo } from '../support/link';
import { FAST } from '../support/play';
import { autoplay, guestAt } from '../support/sdk';

const node = useNode();

const PAGE = `<!doctype html>
<link rel="icon" href="data:," />
<script type="module">
  import { Client } from '/client.mjs';
  const query = new URLSearchParams(location.search);
  const client = new Client(query.get('server'));
  await client.guest('Tab');
  await client.patch('/v1/me', { body: { displayName: 'Browser' } });
  const refusal = await client.get('/v1/matches/{matchId}', { params: { path: { matchId: 'mat_x' } } }).catch((e) => e.code);
  await client.post('/v1/lobbies/{idOrCode}/join', { params: { path: { idOrCode: query.get('code') } } });
  await client.connect();
  const statuses = [];
  client.on('status', (status) => statuses.push(status));
  const waiting = client.nextMatch();
  await window.joined();

  const table = await waiting;
  table.on('change', () => (table.slappable ? table.slap() : table.play()));
  table.on('event', ({ event }) => event === 'match.started' && window.started());
  await table.ready();
  const { result } = await table.ended;
  window.finished({ refusal, result, statuses });
</script>`;

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error('No Chromium on PATH. Install it (apt-get install chromium), or set CHROMIUM.');
  return found;
}

it('plays a match in Chromium from another origin, across a cut socket', async () => {
  const executablePath = findChromium();
  const site = createServer(({ url }, response) => {
    const script = url === '/client.mjs';
    response.setHeader('Content-Type', script ? 'text/javascript' : 'text/html');
    response.end(script ? readFileSync(packageFile('dist/client/browser.mjs')) : PAGE);
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const relay = await linkTo(node.url);
  const browser = await chromium.launch({ executablePath, args: ['--disable-quic', '--disable-gpu'] });

  try {
    const host = await guestAt(node.url);
    const deal = [
      ['2H', '7H'],
      ['7S', '3C'],
    ];
    const { code } = await host.post('/v1/lobbies', { body: { rules: FAST, deal } });
    const page = await browser.newPage();
    let matchId = '';
    let hosting: Promise<Table>;
    await page.exposeFunction('joined', async () => {
      matchId = (await host.post('/v1/lobbies/{idOrCode}/start', { params: { path: { idOrCode: code } } }))
        .id;
      hosting = host.table(matchId);
      await (await hosting).ready();
    });
    // The host leads only after the cut, so that the page has to resume.
    await page.exposeFunction('started', async () => {
      relay.cut();
      relay.mend();
      const table = await hosting;
      autoplay(table, { slaps: false });
      await table.play();
    });
    const report = await new Promise((resolve, reject) => {
      const query = new URLSearchParams({ server: relay.url, code }).toString();
      page.on('pageerror', reject);
      page
        .exposeFunction('finished', resolve)
        .then(() => page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/?${query}`))
        .catch(reject);
    });

    expect(report).toMatchObject({
      refusal: 'match_not_found',
      result: { reason: 'all_cards', standings: [{ seat: 1 }, { seat: 0 }] },
      statuses: ['reconnecting', 'online'],
    });
    const { match, slaps } = await host.get('/v1/matches/{matchId}/replay', {
      params: { path: { matchId } },
    });
    expect(match.seats[1]?.user.displayName).toBe('Browser');
    expect(slaps).toMatchObject([{ seat: 1, timing: { link: { claimedMs: expect.any(Number) } } }]);
  } finally {
    await browser.close();
    await relay.close();
    site.close();
  }
});
