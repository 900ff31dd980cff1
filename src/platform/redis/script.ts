import { createHash } from 'node:crypto';

export interface Script {
  readonly source: string;
  readonly sha: string;
}

export function script(source: string): Script {
  return { source, sha: createHash('sha1').update(source).digest('hex') };
}

/** A script that names its keys and arguments. `Redis.evaluate` runs it. */
export interface NamedScript<Key extends string, Args, Reply> extends Script {
  readonly keys: readonly Key[];
  /** Never set: it only carries the types. */
  readonly signature?: (args: Args) => Reply;
}

/**
 * The body reads `keys.<name>` and `args.<name>`, and what it returns comes back as JSON. `now` is Redis's own
 * time in milliseconds, so that no two machines' clocks are ever compared.
 */
export function namedScript<Key extends string, Args, Reply>(
  keys: readonly Key[],
  body: string,
): NamedScript<Key, Args, Reply> {
  const source = `local keys = {${keys.map((key, index) => `${key} = KEYS[${index + 1}]`).join(', ')}}
local args = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function main()${body}
end
return cjson.encode((main()))`;
  return { ...script(source), keys };
}
