// A site that signs its visitor in with Rottesmell and greets them. It never sees their password.
//
//   node examples/sign-in.mjs [server]
import { once } from 'node:events';
import { createServer } from 'node:http';
import { OAuthApp } from 'rottesmell/client';

const app = new OAuthApp(process.argv[2], { clientId: 'Example site', scope: 'identity' });

async function visit(request, response) {
  if (request.url.startsWith('/callback')) {
    const cookie = /\bpending=([^;]+)/.exec(request.headers.cookie ?? '')?.[1];
    if (!cookie) return 'Start at the front page.';
    response.setHeader('Set-Cookie', 'pending=; Max-Age=0');
    const client = await app.finishSignIn(request.url, JSON.parse(decodeURIComponent(cookie)));
    const { id, displayName } = await client.get('/v1/me');
    // A real site would start its own session for `id`. This one is done with the token.
    await app.revoke(client.token);
    return `Hello, ${displayName}. Your id is ${id}.`;
  }
  if (request.url !== '/') return 'There is nothing here.';
  // The cookie ties the sign-in to this browser, so that nobody else's can be finished in it.
  const pending = await app.startSignIn(`${home}/callback`);
  const cookie = `pending=${encodeURIComponent(JSON.stringify(pending))}; HttpOnly; SameSite=Lax`;
  response.writeHead(303, { 'Set-Cookie': cookie, Location: pending.url });
}

const site = createServer(async (request, response) => {
  response.setHeader('Content-Type', 'text/plain; charset=utf-8');
  response.end(await visit(request, response).catch((error) => `Not signed in: ${error.message}`));
});
await once(site.listen(0, '127.0.0.1'), 'listening');
const home = `http://127.0.0.1:${site.address().port}`;
console.log(`Open ${home}`);
