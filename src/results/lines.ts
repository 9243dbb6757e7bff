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
const CHECK_TASK = String.raw`(?:test|lint|build|type|check|e2e|format|compile|tsc|verify|coverage)[\w:-]{0,40}`;
const PACKAGE_PATH = String.raw`@?[\w.-]{1,60}/[\w./-]{1,80}`;
/** Tools print these in brackets themselves. */
const LOG_LEVEL = '(?:INFO|WARN|WARNING|ERROR|warn|error|OK|PASS|FAIL|STARTED|COMPLETED|FAILED|SKIPPED)';

/** In each, the group is the part that names the task. */
const LABELS = {
  githubRunLog: String.raw`([^\t]{1,120}\t[^\t]{1,120})\t${TIMESTAMP}`,
  githubJobLog: TIMESTAMP,
  miseActOrConcurrently: String.raw`\[(?!${LOG_LEVEL}\]|\d+%|[^\]]{1,80} [\da-f]{7,40}\])([\w@][^\]]{0,80})\](?::| {1,4}\|)?`,
  pnpmOrBun: String.raw`(${PACKAGE_PATH} [a-z][\w:-]{0,40}|(?:[a-z][\w.-]{0,60}|\.) ${CHECK_TASK})(?::|(?=\$ ))`,
  turbo: String.raw`(@${PACKAGE_PATH}:[a-z][\w:-]{0,40}|(?:[a-z][\w-]{0,60}|//):${CHECK_TASK}):`,
  lerna: `(@${PACKAGE_PATH}):`,
  dockerCompose: String.raw`([a-z][\w.-]{0,60}[-_]\d{1,3}) {1,40}\|`,
  dockerBuild: String.raw`(#\d{1,4}) \d{1,5}\.\d{1,3}`,
};
const LABEL = new RegExp(String.raw`^(?:${Object.values(LABELS).join('|')})(?=[ \t$]|$)`);

/** Yields the lines that hold any text. */
export function* readLines(output: string): Generator<Line> {
  let offset = 0;
  for (let index = 0; offset < output.length; index++) {
    const newline = output.indexOf('\n', offset);
    const end = newline === -1 ? output.length : newline;
    const line = withoutLabels({ text: visibleText(output.slice(offset, end)), source: '', offset, index });
    if (line.text !== '') yield line;
    offset = end + 1;
  }
}

/** A progress display redraws its line after a carriage return, and only the last drawing stays. */
function visibleText(raw: string): string {
  const text = raw.trim();
  const lastDrawing = text.includes('\r') ? text.slice(text.lastIndexOf('\r')).trimStart() : text;
  return lastDrawing.slice(0, MAX_LINE_LENGTH);
}

function withoutLabels(line: Line): Line {
  let { text, source } = line;
  for (let depth = 0; depth < MAX_NESTED_LABELS; depth++) {
    const match = LABEL.exec(text);
    if (match === null) break;
    text = text.slice(match[0].length).trimStart();
    source = `${source} ${match.slice(1).join('')}`.trim();
  }
  return text === line.text ? line : { ...line, text, source };
}
