const MAX_COMMAND_LENGTH = 500;

/** Cuts a command line between words, because half a secret could no longer be recognised and masked. */
export function abridge(command: string): string {
  if (command.length <= MAX_COMMAND_LENGTH) return command;
  return `${command.slice(0, command.lastIndexOf(' ', MAX_COMMAND_LENGTH) + 1)}…`;
}
