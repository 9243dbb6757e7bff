import type { AgentStep } from '../../model/monitor.ts';

const SHELL_TOOL = /bash|shell|terminal|command|^(?:sh|run|exec|execute)$/i;
const SCRIPT_IN_JSON = /"(?:command|cmd|script)": ?"((?:[^"\\]|\\.)*)/;
const QUOTED = /'[^']*'|"[^"]*"/g;
const SEPARATOR = /[;&|\n]+/;
const ASSIGNMENT = /^\w+=/;

/** The words of each command that a step ran. It is a rough reading, since the shell parser is too slow to load. */
export function commandsOf({ tool = '', input = '' }: AgentStep): string[][] {
  if (!SHELL_TOOL.test(tool)) return [];
  const script = SCRIPT_IN_JSON.exec(input)?.[1]?.replaceAll('\\n', '\n').replaceAll('\\"', '"') ?? input;
  const [beforeHereDocument = ''] = script.split('<<', 1);
  return beforeHereDocument
    .replace(QUOTED, "''")
    .split(SEPARATOR)
    .map((command) => command.split(/\s+/).filter((word) => word !== '' && !ASSIGNMENT.test(word)));
}
