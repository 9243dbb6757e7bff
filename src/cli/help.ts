/** The closing section of a command's help, from each command line to its purpose. */
export function examples(purposes: Record<string, string>): string {
  const width = Math.max(...Object.keys(purposes).map((command) => command.length));
  const lines = Object.entries(purposes).map(([command, purpose]) => `  ${command.padEnd(width)}  ${purpose}`);
  return ['', 'Examples:', ...lines].join('\n');
}
