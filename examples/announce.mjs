// Receives a webhook's messages, and announces the result of each match. It needs the package standardwebhooks.
//
//   WEBHOOK_SECRET=whsec_… node examples/announce.mjs [port]
import { createServer } from 'node:http';
import { Webhook } from 'standardwebhooks';

const webhook = new Webhook(process.env.WEBHOOK_SECRET);

// A message can come twice, under the same id. A real receiver keeps these ids in its database.
const seen = new Set();

function announce({ type, data }) {
  if (type === 'webhook.test') console.log('The webhook works.');
  if (type !== 'match.ended') return;
  const { seats, result } = data.match;
  const places = result.standings.map(({ seat, place }) => `${place}. ${seats[seat].user.displayName}`);
  // A match that was never dealt has no standings.
  if (places.length > 0) console.log(`Result: ${places.join(', ')}`);
}

async function verified(request) {
  let body = '';
  for await (const text of request.setEncoding('utf8')) {
    body += text;
    if (body.length > 1_000_000) throw new Error('The body is too large');
  }
  // The signature covers the body as it was sent, so it must not be parsed first.
  return webhook.verify(body, request.headers);
}

const server = createServer(async (request, response) => {
  const message = await verified(request).catch(() => null);
  if (!message) return response.writeHead(400).end();
  const id = request.headers['webhook-id'];
  if (!seen.has(id)) announce(message);
  seen.add(id);
  response.writeHead(204).end();
});

server.listen(Number(process.argv[2] ?? 4000), '127.0.0.1', () => {
  console.log(`Listening at http://127.0.0.1:${server.address().port}`);
});
