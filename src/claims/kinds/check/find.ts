import type { CheckAssertion } from '../../../model/claim.ts';
import type { CheckKind } from '../../../model/finding.ts';
import { anyOf, anyWord, pattern } from '../../../model/pattern.ts';
import type { Finder } from '../../finder.ts';
import type { Clause } from '../../prose/clauses.ts';
import { literalsOf, type Prose, sliceProse, toProse } from '../../prose/literals.ts';
import { readExtent } from './extent.ts';
import { CHECK_KINDS, lastMention } from './nouns.ts';
import { findSubjects, type Subject, subjectsOfLiteral } from './subjects.ts';

const NONE = /\b(?:no|0|zero)(?: more| remaining| new)?/;

/** Sayings in which one phrase is both the subject and the verdict. */
const IDIOMS: Record<CheckKind, RegExp> = {
  tests: anyOf(
    /\b\d+ pass(?:ed|ing)?\b(?! [a-z])|\bno (?:test failures|failing tests)\b/,
    /(?<![\d/])(\d+)\/\1 (?:green|pass\w*)\b/,
    /\bpass(?:es|ed) (?:all|every|the) (?:[\w-]+ ){0,3}(?:tests?|suite)\b/,
    /\b(?:tests?|suite|specs) no longer fails?\b/,
    /通过了?(?:所有|全部)[^，。]{0,8}(?:测试|用例)|\d+ ?个(?:全部)?通过/,
  ),
  build: anyOf(
    /\bcompiles\b(?! (?:the|an?|to|down|it|them)\b| §)|\bsuccessfully (?:compiled|rebuilt)/,
    /(?:正常|成功|顺利)(?:构建|编译|打包)/,
    /\b(?:builds?|built|compiled?) (?:success|clean|fine|ok|without|with no)/,
    /^\W*(?:clean build|(?:the )?image (?:is )?built)\W*$/,
    /\b(?:it|everything|project|code|app|crate|package|site) (?:now |still )?builds\b(?! (?!now|again)\w)/,
  ),
  lint: anyOf(
    pattern`${NONE} (?:lint\w*|eslint|ruff|clippy) (?:errors|issues|warnings)\b`,
    /\b(?:is|and) linted\b|\blint-(?:clean|free)\W*$|\bpass(?:es|ed) (?:the )?lint/,
  ),
  typecheck: anyOf(
    pattern`${NONE} (?:type|typescript|ts|tsc|mypy) errors\b`,
    /\b(?:it|everything|project|code|and) (?:now |still )?type-?checks\b|\btype-?checks (?:clean|fine|without)/,
    /(?:没有|无)类型(?:错误|报错)/,
  ),
};

const EVERYTHING =
  /(?:now |still )?(?:all|both|everything)(?: \d+)?(?: (?:quality |local )?(?:checks|gates))?|checks|verification|validation|full run/;
const IS_GREEN = /(?: (?:is|are|now|still)|['’]s)* (?:pass(?:es|ed|ing)?|green)\b(?! (?:a|the|through)\b)/;
const NAMES_NO_CHECK = anyOf(
  pattern`(?:^\W*|: |\b(?:they|confirmed|reports?|that|and) |\b(?=everything))${EVERYTHING}${IS_GREEN}`,
  /^\W*(?:全部|所有检查|检查|验证)(?:都|均|全部)?通过/,
);
const VERDICT = anyWord('pass(?:es|ed|ing)?, green, clean, succeeded, no (?:errors|failures|issues)');
/** A verdict with no subject of its own. */
const BARE_SUCCESS = anyOf(
  pattern`^(?:(?:it|they|that|this|which|is|was|came back|all|now|still) )*${VERDICT}\W*$`,
  /^(?:结果|都|均|也|已经?|全部?|顺利|[\s\d个项：:])*(?:通过|跑通|全绿|成功|OK|正常|(?:没有|无)(?:任何)?(?:失败|报错|错误|问题))/,
);
const RAN = /\b(?:re-?)?ran\b|\bexecuted\b|\badded\b|\brebuilt\b|跑|运行|执行|共/i;
const PASSED_LEAD_IN = /\b(?:pass(?:ed|es|ing)?|green|succeeded)\b[\w ]{0,20}:$/i;
const SECOND_HAND = /\b(?:sub-?)?(?:agents?|workers?|reviewers?) (?:has |have )?(?:confirm|report|say|said|verifie)/i;

/** "Tests pass", "Lint | ✅ clean", "`make release` succeeded", "4 个测试全部通过". */
export const checkFinder: Finder = {
  cue: anyOf(
    /pass|green|clean|succe|complete[sd]|compile|built|builds|lint(?:ed|-)|checks|\b(?:ok|good|happy|fine|no|zero|0)\b/,
    /nothing|without|went through|completion|\d ?\/ ?\d|^`[^`]+`$|[✅✓✔\u4e00-\u9fff]/,
  ),
  find: findChecks,
};

function findChecks(clause: Clause): CheckAssertion[] {
  const idioms = CHECK_KINDS.filter((kind) => IDIOMS[kind].test(clause.words)).map((check) => ({ check }));
  const subjects: Subject[] = [...findSubjects(clause), ...idioms, ...listedCommands(clause)];
  const speaksOfAll = NAMES_NO_CHECK.test(clause.words);
  const isUnnamed = subjects.length === 0 && (speaksOfAll || BARE_SUCCESS.test(clause.words));
  // In "ran the full suite, all green" the sentence names what the clause does not.
  const phrase = isUnnamed ? sentenceUpTo(clause) : clause;
  if (isUnnamed) subjects.push(...subjectsThatRan(phrase));
  if (speaksOfAll && subjects.length === 0) subjects.push({ check: 'any' });

  const firstOfEachKind = subjects.filter(
    (subject) => subjects.find(({ check }) => check === subject.check) === subject,
  );
  return firstOfEachKind.map((subject) => ({
    type: 'check',
    ...subject,
    ...readExtent(phrase, subject),
    isSecondHand: SECOND_HAND.test(clause.before + clause.words),
  }));
}

function sentenceUpTo({ sentence, text }: Clause): Prose {
  return sliceProse(sentence, 0, sentence.text.indexOf(text) + text.length);
}

function subjectsThatRan(phrase: Prose): Subject[] {
  const named = RAN.test(phrase.words) ? CHECK_KINDS.filter((kind) => lastMention(kind, phrase.words)) : [];
  return [...literalsOf(phrase).flatMap(subjectsOfLiteral), ...named.map((check) => ({ check }))];
}

/** A command alone in a list under "Validation passed:". */
function listedCommands(clause: Clause): Subject[] {
  const isListed =
    /^§+$/.test(clause.sentence.words) && PASSED_LEAD_IN.test(toProse(clause.context.at(-1) ?? '').words);
  return isListed ? literalsOf(clause).flatMap(subjectsOfLiteral) : [];
}
