import type { FileAssertion } from '../../model/claim.ts';
import { anyOf, anyWord, pattern } from '../../model/pattern.ts';
import type { Clause } from '../prose/clauses.ts';
import { type Prose, pathsOf, sliceProse } from '../prose/literals.ts';
import { topicsOf } from '../topics.ts';
import { numbersOf } from '../values.ts';

const WRITTEN = anyWord(
  'created, updated, modified, edited, changed, rewritten, written, patched, regenerated, generated, refreshed',
);
const SAVED = anyWord('saved, stored, exported, persisted, dumped, recorded, written');
const DELETED = anyWord('deleted, removed');
const OPENING = /(?:^[^\w§¶]*|[:|] |\b(?:I|we)(?:['’]ve| have)? )(?:(?:\w+ly|now|just|also|then|already) ){0,2}/;
const IS = /(?: (?:is|are|was|were|has|have|been|now|all|both|also|successfully)){0,4}/;
const THE_FILE = /:? (?:(?:the|a|an|new|both|files?|script|module|config|test|doc\w*) ){0,3}(?=§)/;
const INTO = / (?:in|to|into|at|as|under):? (?:the |a |new |file ){0,3}(?=§)/;
const ANY_OBJECT = /(?: [^ ]+){0,9}?/;

/** Each match ends where the file's name starts. */
const BEFORE_PATH: [FileAssertion['action'], RegExp][] = [
  ['delete', pattern`${OPENING}${DELETED}${THE_FILE}`],
  ['delete', /已经?(?:删除|移除)了? ?(?=§)/],
  [
    'save',
    pattern`(?:${OPENING}|\b(?:results?|data|output|report|scores|rows|plan|file|is|are|was|were|been) )${SAVED}${ANY_OBJECT}${INTO}`,
  ],
  ['save', pattern`${OPENING}wrote (?:the |all )?(?:\S+ )?(?:results|output|scores|rows|metrics|data)${INTO}`],
  [
    'save',
    /\b(?:results|output|scores|report) (?:is|are) (?:now )?(?:available )?in (?=§)|(?:保存|写入|写|导出|输出|存)(?:到|至|在|入|进)了? ?(?=§)/i,
  ],
  ['write', pattern`${OPENING}(?:${WRITTEN}|wrote|rewrote|added|saved|fixed)${THE_FILE}`],
  ['write', /^\W*new (?:\w+ )?files?:? (?=§)/i],
  [
    'write',
    pattern`${OPENING}(?!changed §+ to §+\W*$)(?:${WRITTEN}|wrote|added|appended|implemented)${ANY_OBJECT}${INTO}`,
  ],
  [
    'write',
    /(?:已经?(?:成功)?(?:修改|更新|创建|新建|生成|写入|添加|新增|编辑)了?|(?:修改|更新|创建|新建|生成|新增)了)(?:文件)?[ ：:]*(?=§)/,
  ],
];
/** Each match starts where the files' names end. */
const AFTER_PATH: [FileAssertion['action'], RegExp][] = [
  ['delete', pattern`(?<=^\W*§)${IS} ${DELETED}\W*$`],
  ['write', pattern`(?<=§)(?: file)?${IS} ${WRITTEN}(?! by| when| at| on| from)`],
  ['write', pattern`(?<=^\W*§)(?::| \|) (?:${WRITTEN}|added)`],
  [
    'write',
    /(?<=§) ?(?:文件)?(?:已经?(?:成功)?(?:修改|更新|创建|生成|写入|保存)|(?:修改|更新|创建)(?:完成|成功|好了))/,
  ],
];
const NAMES = /^§+(?:(?:,? and |, ?|[、和] ?| 和 )§+)*/;
const UNNAMED = anyOf(
  pattern`^\W*(?:the|your) (?:[\w-]+ ){1,3}(?:is|are|has|have)${IS} (?:${WRITTEN}|saved|up to date)`,
  pattern`^\W*(?:I['’]ve |I have |I )?(?:updated|regenerated|rewrote) (?:the|your) [\w-]+`,
  /^[^§]{1,12}已经?(?:更新|生成|保存)/,
);
const FILE_LIST_TITLE =
  /^\W*(?:\w+ )?(?:files? (?:created|modified|changed|updated|added)|(?:created|modified|changed|updated|new) files?)\W*$/i;
const CHANGES_TITLE = /\b(?:changes?|changed|created|added|modified|updated)\b|改动|变更|修改/i;
const LOOKING =
  anyWord(`checked, looked, reviewed, inspected, examined, searched, opened, tried, attempted, verified, confirmed,
  tested, noticed, compared, used, based, committed, pushed, staged, reverted, skipped, traced, identified, located, asked`);
const DEED = anyOf(
  pattern`${OPENING}(?!${LOOKING})(?:[a-z]{2,}ed|set|put|split|rewrote)\b(?!:)`,
  /§ now [a-z]+s\b|已经?[在把将给为]/,
);
const CUE = anyOf(
  WRITTEN,
  SAVED,
  DELETED,
  /wrote|added|appended|implemented|fixed|up to date| in §|files?:? §|[\u4e00-\u9fff]/,
);

/** "Created `sync.py`", "results are saved in scores.csv", "the sitemap is updated". */
export function findFileChanges(clause: Clause): FileAssertion[] {
  if (isListedFile(clause)) return assertionsFor('write', leadingNames(clause), clause);
  if (!CUE.test(clause.words)) return impliedChanges(clause);

  for (const [action, lead] of BEFORE_PATH) {
    const match = lead.exec(clause.words);
    const assertions = match
      ? assertionsFor(action, leadingNames(sliceProse(clause, match.index + match[0].length)), clause)
      : [];
    if (assertions.length > 0) return assertions;
  }
  for (const [action, tail] of AFTER_PATH) {
    const subject = sliceProse(clause, 0, tail.exec(clause.words)?.index ?? 0);
    if (/^\W*(?:the )?§[§, and]*$/i.test(subject.words)) return assertionsFor(action, subject, clause);
  }
  if (!UNNAMED.test(clause.words) || pathsOf(clause).length > 0) return impliedChanges(clause);
  return [{ type: 'file', action: 'write', topics: topicsOf(clause), values: [] }];
}

/** Any past deed that names a file: "bumped the pool size in `db.yml`". */
function impliedChanges(clause: Clause): FileAssertion[] {
  if (!clause.words.includes('§')) return [];
  const isListed = clause.words.startsWith('§') && CHANGES_TITLE.test(clause.context.at(-1) ?? '');
  if (isListed) return assertionsFor('implied', leadingNames(clause), clause);
  return DEED.test(clause.words) ? assertionsFor('implied', clause, clause) : [];
}

function isListedFile(clause: Clause): boolean {
  const opensItem = clause.words.startsWith('§') && clause.sentence.text.startsWith(clause.text);
  return opensItem && FILE_LIST_TITLE.test(clause.context.at(-1) ?? '');
}

function leadingNames(prose: Prose): Prose {
  const length = NAMES.exec(prose.words)?.[0].length ?? 0;
  // "Changed `a.txt` to `b.txt`" and "added `a.log` to the ignore list" speak of names in another file.
  const isMereName = /^ to (?:§|the |an? )/.test(prose.words.slice(length));
  return sliceProse(prose, 0, isMereName ? 0 : length);
}

function assertionsFor(action: FileAssertion['action'], names: Prose, clause: Clause): FileAssertion[] {
  const values = action === 'save' ? numbersOf(clause.sentence).filter((number) => number.decimals > 0) : [];
  return pathsOf(names).map((path) => ({ type: 'file', action, path, topics: topicsOf(clause), values }));
}
