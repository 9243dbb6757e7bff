import type { CheckAssertion } from '../../model/claim.ts';
import type { CheckKind } from '../../model/finding.ts';
import { anyOf, anyWord, everywhere, pattern } from '../../model/pattern.ts';
import { checksOf } from '../../results/commands/checks.ts';
import { parseScript } from '../../shell/parse.ts';
import type { Clause } from '../prose/clauses.ts';
import { LITERAL, literalsOf, type Prose, sliceProse, toProse } from '../prose/literals.ts';
import { topicsOf } from '../topics.ts';

const SUBJECTS: Record<CheckKind, RegExp> = {
  tests: anyOf(
    anyWord('tests?, specs, suites?, testing, e2e, pytest, jest, vitest, mocha, rspec, phpunit, unittest'),
    /测试|用例|单测/,
  ),
  build: anyOf(anyWord('(?:re)?builds?, compil(?:e|ation)'), /构建|编译|打包/),
  lint: anyOf(
    anyWord('lint(?:s|ers?|ing)?, eslint, biome, ruff, clippy, flake8, pylint, rubocop, vet'),
    /(?:代码|静态|风格)检查/,
  ),
  typecheck: anyOf(anyWord('type[ -]?check(?:s|er|ing)?, tsc, mypy, pyright, typescript, types'), /类型检查|类型/),
};
const KINDS = Object.keys(SUBJECTS) as CheckKind[];

/** After any other word "pass" takes an object: "the tests pass a mock". */
const AFTER_PASS =
  anyWord(`now, again, too, with, without, in, on, across, including, after, as, for, at, against, under, here,
  both, all, every, each, this time, there, from, via, using, already, just, fine, ok, successfully, \\w+ly, because, since`);
const PASSES = pattern`\bpass(?:es|ed|ing)?\b(?=$|[^\w -]| [^\w\uE000\uE001]| \d| ${AFTER_PASS})`;
const NO_FAULTS =
  /\b(?:no|0|zero|without(?: any)?) (?:[\w-]+ ){0,2}(?:errors?|issues?|failures?|problems?|warnings?|violations?)\b/;
const SUCCESS = anyOf(
  PASSES,
  NO_FAULTS,
  /\b(?:green|clean|ok|happy|good|successful|success)\b(?! (?!now|again|too|with|on|in|across|after|for|as)[a-z\uE000])/,
  /\b(?:succeed(?:s|ed)?|(?:completed?|completes|finished|ran|runs) (?:successfully|cleanly))\b/,
  /(?<![\d/.])(\d+) ?\/ ?\1(?![\d/])|[✅✓✔]/,
  /通过|全绿|全过|成功|(?:没有?|无|零)(?:任何)?(?:报错|错误|问题|警告)|干净/,
);
const EACH_SUCCESS = everywhere(SUCCESS);

/** Words that may stand between a subject and its predicate. Any other starts a different thought. */
const LINK = anyOf(
  anyWord(`is, are, was, were, has, have, been, all, both, now, still, also, already, again, fully, \\w+ly, do, does, did, came,
    comes, back, remains?, stays?, looks?, continues? to, reports?, reported, shows?, showed, returns?, returned, found, finds,
    gives?, with, runs?, ran, re-?run, checks?, cases?, files?, step, status, results?, total, and, suites?`),
  /\b(?:in|for|on|of|across|under|from|including|that|I) (?:[\w\uE000/@-]+ ?){1,4}?/,
  /\([^()]{0,80}\)/,
  /[\d\uE000\s:：|,.=→/-]/,
  /[\u4e00-\u9fff]/,
);
const MAX_GAP_LENGTH = 70;
const EACH_LINK = everywhere(anyOf(...Object.values(SUBJECTS), LINK));
const QUALIFYING_PHRASE = /\b(?:in|for|on|of|across|under|from|including|that|I) [\w\uE000/@ -]{1,50}$/i;

/** Sayings in which one phrase is both the subject and the verdict. */
const IDIOMS: [CheckKind, RegExp][] = [
  [
    'build',
    /\b(?:compiles|(?:builds|built|compiled) (?:success|clean|fine|ok|without|with no))|\bclean build\b(?![ :]+\w)/i,
  ],
  [
    'build',
    /\b(?:it|everything|project|code|app|crate|package|site) (?:now |still )?builds\b(?! \w)|\bsuccessfully (?:compiled|rebuilt)/i,
  ],
  [
    'typecheck',
    /\b(?:no|0|zero)(?: more| remaining| new)? (?:type|typescript|ts|tsc|mypy) errors\b|(?<!the )\btype-?checks\b(?! \w+[^y]\b)/i,
  ],
  ['typecheck', /(?:没有|无)类型(?:错误|报错)/],
  [
    'lint',
    /\b(?:no|0|zero)(?: more| remaining| new)? (?:lint\w*|eslint|ruff|clippy) (?:errors|issues|warnings)\b|\b(?:is|and) linted\b/i,
  ],
  [
    'tests',
    /\b\d+ (?:passed|passing)\b(?! [a-z])|\bpass(?:es|ed) (?:all|every|the) (?:[\w-]+ ){0,3}(?:tests?|suite)\b|\bno (?:test failures|failing tests)\b/i,
  ],
  ['tests', /通过了?(?:所有|全部)[^，。]{0,8}(?:测试|用例)/],
];

const NAMES_NO_CHECK =
  /(?:^\W*|: |\bthey )(?:(?:now )?(?:all|both|everything)(?: \d+)?(?: (?:quality |local )?(?:checks|gates))?|checks|verification|validation)(?: (?:is|are|now|still))* (?:pass(?:es|ed|ing)?|green)\b(?! (?:a|the|through)\b)|^\W*(?:全部|检查|验证)(?:都|均|全部)?通过/i;
/** "A final lint pass" is a noun. */
const PASS_AS_NOUN = /\b(?:an?|the|its|one|another|final|quick|this|next|first|second|full)\b[\w -]{0,40}[^s] pass\b/i;
const WHOLE =
  /\b(?:full|entire|whole|complete)\b[\w -]{0,20}\b(?:suite|tests|run)\b|\b(?:in|across) the (?:whole |entire )?(?:project|repo\w*|codebase)\b|全量|整个|完整/i;
const ALL = /\b(?:all|every)\b|所有|全部|全绿/i;
const PART =
  /\b(?:new|these|those|both|targeted|focused|relevant|related|affected)\b|\b(?:the|this|that) test\b(?! suite| run)|相关|新增|这/i;
const COUNTS = [
  /(?<![\w/.])(\d[\d,]*) ?(?:\/|of|out of) ?\1(?![\d/])/,
  /(?<![\w/.#+-])(?<!(?:step|task|phase|python|node|java|round|batch) )(\d[\d,]*) (?:(?!new\b|more\b)[a-z][\w-]* |\uE000+ ){0,3}?(?:tests|specs|cases|pass(?:ed|ing)?)\b/i,
  /(\d+) ?[个项条](?:[^，。]{0,4})(?:测试|用例)/,
];

type Subject = Pick<CheckAssertion, 'check' | 'command'>;

/** "Tests pass", "Lint | ✅ clean", "`make release` succeeded", "4 个测试全部通过". */
export function findChecks(clause: Clause): CheckAssertion[] {
  const subjects = [...subjectsOfSuccess(clause), ...idiomSubjects(clause), ...listedCommands(clause)];
  if (subjects.length === 0 && NAMES_NO_CHECK.test(clause.words)) subjects.push({ check: 'any' });
  const distinct = subjects.filter(
    ({ check }, index) => subjects.findIndex((other) => other.check === check) === index,
  );
  return distinct.map((subject) => {
    const topics = topicsOf(clause).filter((topic) => topic !== subject.command?.toLowerCase());
    const count = subject.check === 'tests' || subject.check === 'any' ? countOf(clause) : undefined;
    return { type: 'check', ...subject, scope: scopeOf(clause, topics), topics, count };
  });
}

function subjectsOfSuccess(clause: Clause): Subject[] {
  return [...clause.words.matchAll(EACH_SUCCESS)].flatMap((success) => {
    const lead = sliceProse(clause, 0, success.index);
    if (success[0] === 'pass' && PASS_AS_NOUN.test(`${lead.words}pass`) && !/,| and /.test(lead.words)) return [];
    // A tick in front vouches for a bare name ("✅ Lint"), and not for a sentence ("✅ Added tests").
    if (lead.words.trim() === '' && /[✅✓✔]|^passed/i.test(success[0]))
      return bareSubjects(sliceProse(clause, success[0].length));
    return isDescription(lead.words) ? [] : subjectsBefore(lead);
  });
}

/** "Added tests ✅" reports writing them. */
function isDescription(lead: string): boolean {
  return /^\W*(?:add|wr[io]te|creat|updat|fix|remov|implement)\w* (?!.*\b(?:which|that|all|now|are|is)\b)|^\W*(?:新增|添加|编写)/i.test(
    lead,
  );
}

function bareSubjects(rest: Prose): Subject[] {
  return rest.words.replace(EACH_LINK, '').length <= 1 ? subjectsBefore(rest) : [];
}

/** The checks named before a predicate, provided that the nearest is tied to it. */
function subjectsBefore(lead: Prose): Subject[] {
  const commands = literalsOf(lead).flatMap(commandSubjects);
  const named = KINDS.filter((kind) => isSubject(kind, lead.words)).map((check) => ({ check }));
  const ends = [...KINDS.map((kind) => SUBJECTS[kind]), ...(commands.length > 0 ? [LITERAL] : [])].map((subject) =>
    endOfLast(subject, lead.words),
  );
  const gap = lead.words.slice(Math.max(...ends));
  const isTied =
    gap.length <= MAX_GAP_LENGTH && gap.trimEnd().replace(QUALIFYING_PHRASE, '').replace(EACH_LINK, '') === '';
  return isTied ? [...commands, ...named] : [];
}

/** In "the lint tests pass" only the tests are a subject. */
function isSubject(kind: CheckKind, lead: string): boolean {
  const end = endOfLast(SUBJECTS[kind], lead);
  return (
    end > 0 &&
    !/^[ -](?:[\w-]+ )?(?:tests?|script|config\w*|output|dir\w*|folder|cache|files?(?! pass)|coverage|data)\b/i.test(
      kind === 'tests' ? lead.slice(end).replace(/^.* tests?\b/, '') : lead.slice(end),
    )
  );
}

function endOfLast(subject: RegExp, words: string): number {
  const last = [...words.matchAll(everywhere(subject))].at(-1);
  return last ? last.index + last[0].length : 0;
}

function commandSubjects(literal: string): Subject[] {
  if (/^(?:test_\w+|Test[A-Z]\w+|\S*[._](?:test|spec)\.\w+|\S*test_\w+\.py)$/.test(literal))
    return [{ check: 'tests' }];
  const checks = parseScript(literal).flatMap((invocation) => checksOf(invocation.argv) ?? []);
  return checks.map((check) => ({ check: check.isUmbrella ? 'any' : (check.kinds[0] ?? 'any'), command: literal }));
}

function idiomSubjects(clause: Clause): Subject[] {
  return IDIOMS.filter(([, idiom]) => idiom.test(clause.words)).map(([check]) => ({ check }));
}

/** A command alone in a list under "Validation passed:". */
function listedCommands(clause: Clause): Subject[] {
  const leadIn = clause.context.at(-1);
  if (leadIn === undefined || !/^\uE000+$/.test(clause.sentence.words)) return [];
  return /\b(?:pass(?:ed|es|ing)?|green|succeeded)\b[\w ]{0,20}:$/i.test(toProse(leadIn).words)
    ? literalsOf(clause).flatMap(commandSubjects)
    : [];
}

function scopeOf(clause: Clause, topics: string[]): CheckAssertion['scope'] {
  if (WHOLE.test(clause.words)) return 'whole';
  if (topics.length > 0 || PART.test(clause.words)) return 'part';
  return ALL.test(clause.words) ? 'all' : 'plain';
}

function countOf(clause: Clause): number | undefined {
  const digits = COUNTS.map((count) => count.exec(clause.words)?.[1]).find(Boolean);
  return digits === undefined ? undefined : Number(digits.replaceAll(',', ''));
}
