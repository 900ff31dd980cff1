/** POSTs JSON, and throws unless it is accepted. */
export async function post<Answer>(url: string, token: string | null, body: object = {}): Promise<Answer> {
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const answer = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`POST ${url}: ${await answer.text()}`);
  return (await answer.json()) as Answer;
}

/** New guests in a new lobby, and their match. Nobody is ready yet. */
export async function seatGuests(
  url: string,
  count: number,
  lobby: object,
): Promise<{ matchId: string; tokens: string[] }> {
  const guests = Array.from({ length: count }, () => post<{ token: string }>(`${url}/v1/auth/guest`, null));
  const tokens = (await Promise.all(guests)).map(({ token }) => token);
  const [host = '', ...others] = tokens;
  const { code } = await post<{ code: string }>(`${url}/v1/lobbies`, host, lobby);
  for (const token of others) await post(`${url}/v1/lobbies/${code}/join`, token);
  const { id } = await post<{ id: string }>(`${url}/v1/lobbies/${code}/start`, host);
  return { matchId: id, tokens };
}
