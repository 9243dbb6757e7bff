/** Foreign lines in a code block, with a fence longer than any that they hold. */
export function asBlock(lines: readonly string[], language = 'text'): string[] {
  const runs = lines.join('\n').match(/`+/g) ?? [];
  const fence = '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run.length), 2) + 1);
  return [`${fence}${language}`, ...lines, fence];
}
