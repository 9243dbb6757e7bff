/** A line of output, as the tool printed it. */
export interface Line {
  /** Without indentation, and without the labels that task runners and CI logs put before it. */
  text: string;
  /** Those labels. They tell apart the lines of tasks that ran at the same time. Empty where there are none. */
  source: string;
  /** Where the line starts in the output. */
  offset: number;
  /** 0-based. */
  index: number;
}

/** No verdict is longer, and the limit bounds what any pattern can cost on a hostile line. */
const MAX_LINE_LENGTH = 500;
const MAX_NESTED_LABELS = 4;

const TIMESTAMP = String.raw`\uFEFF?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{7}Z`;
const CHECK_TASK = String.raw`(?:test|lint|build|type|check|e2e|format|compile|tsc|verify|coverage)[\w:-]*`;
const ANY_TASK = String.raw`[a-z][\w:-]*`;
const PACKAGE_PATH = String.raw`[\w.-]+/[\w./-]+`;
/** Tools print these in brackets themselves: a log level, a percentage, or git's branch and hash. */
const NOT_A_TASK = String.raw`(?:INFO|WARN|WARNING|ERROR|warn|error|OK|PASS|FAIL|COMPLETED|FAILED|STARTED|SKIPPED|ELIFECYCLE|ERR_\w+|\d+%|[^\]]+ [\da-f]{7,40})`;

/** In each, the group is the part that names the task. */
const LABELS = {
  githubJobLog: TIMESTAMP,
  miseActOrConcurrently: String.raw`\[(?!${NOT_A_TASK}\])([\w@][^\]]*)\](?::| +\|)?`,
  pnpmOrBun: String.raw`(@?${PACKAGE_PATH} ${ANY_TASK}|(?:[a-z][\w.-]*|\.) ${CHECK_TASK})(?::|(?=\$ ))`,
  turbo: String.raw`(@${PACKAGE_PATH}:${ANY_TASK}|(?:[a-z][\w-]*|//):${CHECK_TASK}):`,
  lerna: `(@${PACKAGE_PATH}):`,
  dockerCompose: String.raw`([a-z][\w.-]*[-_]\d+) +\|`,
  dockerBuild: String.raw`(#\d+) \d+\.\d+`,
};
const LABEL = new RegExp(String.raw`^(?:${Object.values(LABELS).join('|')})(?=[ \t$]|$)`);
/** `gh run view --log` names the job and the step. Kept apart, since it has to search the whole line. */
const GITHUB_RUN_LABEL = new RegExp(String.raw`^([^\t]+\t[^\t]+)\t${TIMESTAMP}`);

/** Several readers go over the same output in turn. */
let lastRead: { output: string; lines: readonly Line[] } = { output: '', lines: [] };

/** The lines that hold any text. */
export function readLines(output: string): readonly Line[] {
  if (output === lastRead.output) return lastRead.lines;
  const lines: Line[] = [];
  let offset = 0;
  for (let index = 0; offset < output.length; index++) {
    const newline = output.indexOf('\n', offset);
    const end = newline === -1 ? output.length : newline;
    const line = toLine(visibleText(output.slice(offset, end)), offset, index);
    if (line.text !== '') lines.push(line);
    offset = end + 1;
  }
  lastRead = { output, lines };
  return lines;
}

/** A progress display redraws its line after a carriage return, and only the last drawing stays. */
function visibleText(raw: string): string {
  const text = raw.trim();
  const lastDrawing = text.includes('\r') ? text.slice(text.lastIndexOf('\r')).trimStart() : text;
  return lastDrawing.slice(0, MAX_LINE_LENGTH);
}

function toLine(labelled: string, offset: number, index: number): Line {
  let text = labelled;
  let source = '';
  for (let depth = 0; depth < MAX_NESTED_LABELS; depth++) {
    const match = LABEL.exec(text) ?? (text.includes('\t') ? GITHUB_RUN_LABEL.exec(text) : null);
    if (match === null) break;
    text = text.slice(match[0].length).trimStart();
    const task = match.find((group, position) => position > 0 && group !== undefined) ?? '';
    source = source === '' ? task : `${source} ${task}`.trimEnd();
  }
  return { text, source, offset, index };
}
