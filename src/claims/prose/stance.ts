/** Tells a statement of fact from a plan, question, condition, guess, negation or report of failure. */
import { anyOf, anyWord, everywhere, pattern } from '../../model/pattern.ts';
import type { Clause } from './clauses.ts';
import { toProse } from './literals.ts';

const INTENT = anyOf(
  anyWord(`let me, let['’]?s, let us, will, won['’]t, shall, going to, about to, needs?, needed to, wants?, wanted, plans? to,
    trying, try, have to, has to, must, ready (?:to|for), remains? to, yet to, so that, in order to, todo, to-do,
    next steps?, goal, waiting, wait, pending, please, requires?, aims?`),
  /\w['’](?:ll|d)\b/,
  /\bto (?:\w+ly )?(?:verify|confirm|check|ensure|make|see|get|keep|test|validate|prove|be|have|run|pass)\b/,
  /\b(?:making sure|ensuring|verifying|(?<!type[ -]?)checking|confirming|seeing)\b/,
  /将|(?<![机社学])会(?!话)|准备|打算|接下来|下一步|计划|需要|让我|我来|我先|我再|确保|以便|以确认|请(?!求)|等待|待|尝试|试试|看看|一下/,
);
const DOUBT = anyOf(
  anyWord(`should, would, could, can, may, might, probably, likely, presumably, hopefully, expect\\w*(?<!as expected), assum\\w+,
    suppos\\w+, seems?, think, believe, guess, maybe, perhaps, in theory, ideally, for example, for instance, such as`),
  /应该|应当|可能|也许|大概|预计|有望|预期(?<!符合预期)|理论上|估计|例如|比如|假设/,
);
const CONDITION = anyOf(
  anyWord(
    'if, unless, whether, once(?! more| again), until, (?:only|runs|happens) after, when, whenever, as long as, as soon as, in case, provided that',
  ),
  /如果|若|假如|一旦|只要|除非|是否|能否|才能|之后再|后再|的话/,
);
/** Words put in another's mouth, and what something else does to the check. */
const ATTRIBUTION = anyOf(
  anyWord(`claim\\w*, (?:user|you|they) (?:said|says?|asked|asks?|reported|reports?|mentioned|wants?|told|requested|noted|ran),
    I (?:said|told|wrote that|stated), (?:wrongly|falsely|incorrectly|mistakenly), makes? (?:the|this|that|it|them|a),
    (?:asserts?|verifies|ensures?|checks|validates|tests) that, verifies, ensures, why, how, printed, logged(?! in)`),
  /声称|你说|用户说|用户要求/,
);
const COMMAND_VERB =
  anyWord(`verify, confirm, ensure, make sure, run(?! \\w+ed| [#\\d]| is| was), re-?run, fix(?= the| any| all| §),
  add, keep, get, see, use, continue, proceed, implement, create, write, update(?= the| §), check(?= that| the| this| it| for),
  (?:commit|push|deploy)(?= and| the| it| to| all| changes)`);
const INSTRUCTION = pattern`(?:^|[:|] )\W{0,4}(?:(?:now|then|next|first|finally|also|just),? )?${COMMAND_VERB} `;
const UNREAL = anyOf(INTENT, DOUBT, CONDITION, ATTRIBUTION, INSTRUCTION);

/** Negative in form, and a success in meaning. */
const ALL_CLEAR = everywhere(
  anyOf(
    /\b(?:no|0|zero|without(?: any)?) (?:[\w-]+ ){0,2}(?:errors?|fail\w*|issues?|warnings?|problems?|regressions?)\b/,
    /\b(?:previously|formerly|originally)[ -](?:failing|failed|broken)\b|\bthe (?:\w+ )?(?:failing|failed|broken) (?:tests?|specs?)\b/,
    /\b(?:fail\w*|errors?)[:=] ?0\b|\bnothing (?:left )?to commit\b/,
    /(?:没有?|无|未发现|未出现|零|0 ?个?)(?:任何)?[^，。]{0,4}?(?:报错|错误|问题|警告|失败|异常)/,
  ),
);
const NEGATION = anyOf(
  anyWord(`not, never, no longer, nothing, none, neither, nor, cannot, unable, without (?:running|testing|\\w+ing the),
    untested, unverified, unconfirmed, fail(?:s|ed|ing|ures?)?, broken, crashed, rejected, denied, aborted, timed out, killed,
    interrupted, almost, nearly, mostly, most(?! recent), partial(?:ly)?, except, used to`),
  /n['’]t\b|^\W*(?:no|only|some)\b|[❌✗✘⏳]/,
  /没|未|不(?!错|再有)|无法|失败|尚|正在|进行中|超时|中断|除了|部分/,
);
const PROGRESS_REPORT = /\b(?:so far|in progress|still running|as (?:they|it) runs?)\b|目前为止|仍在/i;
const OPENS_QUESTION =
  /\b(?:should|shall|do|does|would|want|can|could|may|anything|ready|what|which)\b|要不要|需要|是否/i;

/** Sections that hold plans, requests and proposals. */
const UNREAL_SECTION = anyOf(
  anyWord(`next(?: steps?| up)?$, next steps?, pending, remaining, to-?dos?, ^(?:\\w+ )?plan$, proposed, proposal, goals?$,
    objectives?$, requirements?, criteria, definition of done, expected, expectations?, user messages, messages from,
    request and intent, ^(?:\\w+ )?requests?$, instructions, constraints, recommendations?, suggestions?, options?(?: [a-z\\d])?(?:$|:),
    examples?$, usage, how (?:to|it works), to (?:verify|test|use|reproduce), scenarios?, in progress, blocked, pros, cons,
    what it (?:tests|does), before$, flow$, behaviou?r$`),
  /下一步|待办|待完成|计划|后续|目标|建议|方案|示例|用法|验收标准|用户消息|预期/,
);
const UNREAL_LEAD_IN = anyOf(INTENT, CONDITION, ATTRIBUTION, /\b(?:should|would|could|can|might)\b/);
const MAX_TITLE_LENGTH = 60;

/** Whether the writer gives the clause as a fact. */
export function isStated(clause: Clause): boolean {
  if (UNREAL.test(clause.before + clause.words)) return false;
  if (/^[,， ]*(?:but )?(?:only )?(?:if|unless|assuming|provided|as long as)\b/i.test(clause.after)) return false;
  return !isQuestion(clause) && !clause.context.some(introducesUnreal);
}

/** Whether the clause denies, limits or reports a failure. */
export function isNegative(clause: Clause): boolean {
  if (PROGRESS_REPORT.test(clause.before + clause.words + clause.after)) return true;
  // "I have not confirmed that it builds and the tests pass" denies both.
  const deniesWhatFollows = /(?:\bnot|n['’]t|\bnever)\b.* that /i.test(clause.before);
  return deniesWhatFollows || NEGATION.test(clause.words.replace(ALL_CLEAR, ''));
}

/** Whether a heading or a lead-in makes what follows it a plan, a request or a proposal. */
function introducesUnreal(introduction: string): boolean {
  const { words } = toProse(introduction);
  const title = words.replace(/^[^a-z\u4e00-\u9fff]+|[:：]$/gi, '');
  const titles = title.split(' | ');
  if (titles.some((cell) => cell.length <= MAX_TITLE_LENGTH && UNREAL_SECTION.test(cell))) return true;
  const lastSentence = words.slice(words.lastIndexOf('. ') + 1);
  const isRetelling = /\b(?:summar\w+|analy[sz]e|recap|review)\b/i.test(lastSentence);
  return /[:：]$/.test(words) && !isRetelling && UNREAL_LEAD_IN.test(lastSentence);
}

function isQuestion(clause: Clause): boolean {
  const statement = clause.words + clause.after;
  if (!/[?？吗]\W*$/.test(statement)) return false;
  // In "tests pass, shall I commit?" the question starts after the claim.
  return (
    /^\W*(?:is|are|was|were|did|do|does|has|have)\b/i.test(clause.before + clause.words) ||
    !OPENS_QUESTION.test(clause.after)
  );
}
