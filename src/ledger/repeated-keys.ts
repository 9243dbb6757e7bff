/**
 * Whether an object in `json`, at any depth, names a key twice. `JSON.parse` keeps the last value and other readers the
 * first, so such a text can show them something that was never signed. `parsed` is what `JSON.parse` made of it.
 */
export function repeatsKey(json: string, parsed: unknown): boolean {
  const rewritten = JSON.stringify(parsed);
  return json !== rewritten && countMembers(json) !== countMembers(rewritten);
}

/** In valid JSON, each colon outside a string belongs to one member. */
function countMembers(json: string): number {
  let members = 0;
  let inString = false;
  for (let index = 0; index < json.length; index += 1) {
    const character = json[index];
    if (character === '\\') index += 1;
    else if (character === '"') inString = !inString;
    else if (character === ':' && !inString) members += 1;
  }
  return members;
}
