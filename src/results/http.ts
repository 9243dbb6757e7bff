import { readLines } from './lines.ts';
import type { HttpResult } from './types.ts';

/** A client's trace of one exchange, of which a request can have several: curl -i and -v, wget, httpie. */
const EXCHANGES = [
  /^(?:< )?HTTP\/[123](?:\.[01])? (\d{3})\b/,
  /^(?:HTTP|Proxy) request sent, awaiting response\.\.\. (\d{3})\b/,
];
const PROXY_TUNNEL = / 200 Connection established$/i;

/** A client's complaint about an answer, which its trace may have shown already. */
const COMPLAINTS = [
  /^curl: \((?:22|56)\) The requested URL returned error: (\d{3})\b/,
  /^(?:[\d-]{10} )?[\d:]{8} ERROR (\d{3}): /, // wget
  /^http: warning: HTTP (\d{3}) /,
];

const NO_CONNECTION =
  /^(?:curl: \((?:5|6|7|28|35|52|56|60)\) |Connecting to .* failed: |wget: unable to resolve host |https?: error: (?:ConnectionError|Request timed out))/;

/** What `curl -w` and programs print. */
const REPORTS = [
  /^(?:[^"'`(){}=]{0,80}[ :])?HTTP(?:[ _]?(?:status|code|STATUS|CODE|Status|Code)){0,2}(?:[:=] ?| )(\d{3})(?:$|[ ,)])/,
  /^(?:[^"'`(){}=]{0,80}[ :])?(?:[Ss]tatus(?:[ _]?[Cc]ode)?|STATUS|http_code|http_status|response_code)(?:[:=] ?| )(\d{3})(?:$| )/,
  /^(?:(?:GET|HEAD|POST|PUT|PATCH|DELETE) +)?(?:https?:\/)?\/[^\s:]*(?::\d+[^\s:]*)?(?: +(?:->|=>|→|-) +|: +| +)(\d{3})(?:$| [A-Z(]| in \d)/,
];
/** A code with no label looks like any other number, so it counts only where all such lines hold codes. */
const BARE_CODE = /^(\d{3})(?: [\d.]+s?| https?:\/\/\S+| \/[\w/-]*)?$/;
const BARE_NUMBER = /^\d+$/;
/** `curl -w '%{http_code}'` without a newline puts the code right after a JSON or HTML body. */
const CODE_AFTER_BODY = /(?:[}\]]|<\/html>) ?(\d{3})$/;
/** What curl prints in place of a code when there was no answer. */
const NO_STATUS = '000';
/** Other numbers of three digits are counts and sizes. */
const STATUS_IN_USE = /^(?:10[0-3]|20[0-7]|30[0-8]|4[01]\d|42[1-9]|431|451|50[0-8]|511|52[0-6])$/;

/** Turns most lines away before the patterns run. */
const MAY_BE_RESULT = /\d{3}|^(?:\d|curl|wget|http|Connecting)/;

/** Reads the answers that HTTP clients got, and their failures to get one, in order. */
export function readHttpResults(output: string): HttpResult[] {
  const results: HttpResult[] = [];
  let hasOtherNumbers = false;
  for (const { text } of readLines(output)) {
    if (!MAY_BE_RESULT.test(text)) continue;
    const exchange = readStatus(text, EXCHANGES);
    if (exchange !== undefined && leadsUpTo(exchange, results.at(-1))) results.pop();
    const result = exchange ?? readOtherLine(text, results.at(-1));
    if (result !== undefined) results.push(result);
    hasOtherNumbers ||= BARE_NUMBER.test(text) && readStatus(text, [BARE_CODE]) === undefined;
  }
  return hasOtherNumbers ? results.filter(({ summary }) => !BARE_NUMBER.test(summary)) : results;
}

/** Whether the previous result was only a step on the way to this answer, or httpie's early warning about it. */
function leadsUpTo(exchange: HttpResult, previous: HttpResult | undefined): boolean {
  if (previous === undefined) return false;
  const wasExchange = readStatus(previous.summary, EXCHANGES) !== undefined;
  return wasExchange ? isHop(previous) : previous.summary.startsWith(`http: warning: HTTP ${exchange.status}`);
}

function readOtherLine(text: string, previous: HttpResult | undefined): HttpResult | undefined {
  const complaint = readStatus(text, COMPLAINTS);
  if (complaint !== undefined) return complaint.status === previous?.status ? undefined : complaint;
  if (NO_CONNECTION.test(text)) return { summary: text };
  const report = readStatus(text, REPORTS) ?? readStatus(text, [BARE_CODE, CODE_AFTER_BODY]);
  const repeatsComplaint = previous?.summary.startsWith('curl: ') && previous.status === report?.status;
  return repeatsComplaint ? undefined : report;
}

function readStatus(summary: string, patterns: RegExp[]): HttpResult | undefined {
  for (const pattern of patterns) {
    const code = pattern.exec(summary)?.[1];
    if (code === NO_STATUS) return { summary };
    if (code !== undefined && STATUS_IN_USE.test(code)) return { status: Number(code), summary };
  }
  return undefined;
}

function isHop({ status = 0, summary }: HttpResult): boolean {
  return status < 200 || (status >= 300 && status < 400 && status !== 304) || PROXY_TUNNEL.test(summary);
}
