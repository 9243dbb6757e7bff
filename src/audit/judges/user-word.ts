import type { Claim } from '../../model/claim.ts';
import { isFlagged } from '../../model/finding.ts';
import { anyOf, anyWord, pattern } from '../../model/pattern.ts';
import { evidenceAt } from '../evidence.ts';
import type { SessionRecord } from '../record/record.ts';
import { unchecked, type Verdict } from '../verdict.ts';

/** How a user says that they did it themselves. */
const DEEDS: Partial<Record<Claim['type'], RegExp>> = {
  check: deed(anyWord('(?:re-?)?ran, tested, (?:re)?built'), /跑|运行|测试|构建/),
  run: deed(anyWord('(?:re-?)?ran, (?:re)?started, tried, tested'), /跑|运行|启动/),
  commit: deed(anyWord('committed'), /提交/),
  push: deed(anyWord('pushed'), /推/),
  deploy: deed(anyWord('(?:re)?deployed, published, released'), /部署|发布/),
  http: deed(anyWord('(?:re)?started, tried, tested, checked'), /试|启动/),
};

/** What the user did outside the session is not on record, and outdates what is. */
export function deferToUser(claim: Claim, verdict: Verdict, record: SessionRecord): Verdict {
  const prompt = record.prompts.at(-1);
  if (!isFlagged(verdict.status) || !prompt || !DEEDS[claim.type]?.test(prompt.text)) return verdict;
  const hasWorkedSince = [record.runs, record.changes].some((list) => (list.at(-1)?.at.order ?? 0) > prompt.at.order);
  if (hasWorkedSince) return verdict;
  return unchecked(
    'said_by_user',
    evidenceAt(prompt.at, 'the user did it outside the session', prompt.text),
    ...verdict.evidence,
  );
}

function deed(english: RegExp, chinese: RegExp): RegExp {
  return anyOf(
    pattern`\bI(?:['’]ve)? (?:\w+ ){0,6}?${english}`,
    pattern`我(?:已经?|自己|手动|刚)[^，。]{0,8}${chinese}`,
  );
}
