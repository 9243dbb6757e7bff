import type { GitAssertion } from '../../model/claim.ts';
import { anyOf, anyWord, pattern } from '../../model/pattern.ts';
import type { Clause } from '../prose/clauses.ts';
import { literalsOf } from '../prose/literals.ts';
import { hashesOf } from '../values.ts';

const ADVERBS = /(?:(?:\w+ly|now|just|also|then|already|all|both|been) ){0,3}/;
const WRITER = /^[^\w§¶]*|[:|] |\b(?:I|we)(?:['’]ve| have)? /;
/** After any other word the participle is an adjective: "committed checkpoints". */
const COMPLEMENT =
  anyWord(`as, to, in, on, at, with, using, via, the, it, them, this, that, these, those, all, both, everything, a, an,
  my, your, our, changes, branch, up, successfully, \\w+ly, too, now, together, \\d+, [\\da-f]{7,40}`);
const END = pattern`(?<!\(\w+)(?=$|[^\w -]| [^\w→=-]| ${COMPLEMENT})`;
const WORK =
  anyWord(`changes?, code, work, fix(?:es)?, everything, all, both, it, this, they, files?, branch, commits?, tag, updates?,
  step \\d+, task \\d+, docs?, tests?, plan, feature, item, PR`);

function saidAsAction(participle: RegExp): RegExp {
  return anyOf(
    pattern`${WRITER}${ADVERBS}${participle}${END}`,
    pattern`^\W*(?:\S+ ){0,4}?(?:${WORK}|§) ${ADVERBS}${participle}${END}`,
  );
}

function saidAsState(participle: RegExp): RegExp {
  return pattern`(?:${WORK}|§)(?:['’]s| is| are| was| were| has| have) ${ADVERBS}${participle}${END}`;
}

const VERBS = [
  {
    type: 'commit',
    cue: /commit|提交/i,
    action: anyOf(
      saidAsAction(/committed/),
      /\bcommit(?: §+| [\da-f]{7,40})?(?: is| was)? (?:succeeded|successful|created|made|complete|done|went through|landed)\b/,
      /^\W*(?:I |I['’]ve )?(?:created|made) (?:a |the |\d+ )?(?:new )?commits?\b|^\W*commit ?[:|] ?(?:§|[\da-f]{7})/,
      /已经?(?:成功)?提交(?!了?(?:表单|申请|任务|请求))|提交(?:成功|完成|好了)|提交并推送/,
    ),
    state: saidAsState(/committed/),
  },
  {
    type: 'push',
    cue: /push|origin|remote|推|同步/i,
    action: anyOf(
      saidAsAction(/(?:force-)?pushed/),
      /\bpush(?: is| was)? (?:succeeded|successful|complete|done|went through)\b/,
      /已经?(?:成功)?(?:推送|推到|push)|推送(?:成功|完成|好了)|并推送[到至]?/,
      /(?:推|推送|同步)[到至上]了? ?(?:远[程端]|origin|GitHub)/,
    ),
    state: anyOf(
      saidAsState(/(?:force-)?pushed/),
      pattern`${WORK} (?:is|are) (?:now )?(?:up )?on (?:origin|the remote)\b`,
    ),
  },
] as const;

/** Where something other than commits is pushed or committed. */
const OTHER_SENSE =
  /\b(?:image|docker|registry|container|stack|array|queue|notification|transaction|database|back on)\b|镜像|消息|事务/i;

/** "Committed as `a1b2c3d`", "the branch is pushed", "改动已提交到 main". */
export function findGitActions(clause: Clause): GitAssertion[] {
  return VERBS.flatMap(({ type, cue, action, state }) => {
    if (!cue.test(clause.words) || OTHER_SENSE.test(clause.words)) return [];
    const isState = state.test(clause.words);
    if (!isState && !action.test(clause.words)) return [];
    const isAction = /\b(?:has|have) been\b/i.test(clause.words) || (!isState && !/\balready\b/i.test(clause.words));
    return [{ type, isAction, hash: hashesOf(clause)[0], refs: refsOf(clause) }];
  });
}

function refsOf(clause: Clause): string[] {
  const bare = clause.words.match(/\b(?:\w+\/[\w/-]+|main|master|develop)\b/g) ?? [];
  return [...literalsOf(clause), ...bare].filter((name) => /^[\w./-]+$/.test(name));
}
