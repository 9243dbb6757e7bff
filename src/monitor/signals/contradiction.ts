import type { Decision } from '../agenda.ts';
import { type Decided, decisionOf, isExplained, isSameTopic } from '../meaning/decision.ts';
import { coverage, keywordsOf } from '../meaning/words.ts';
import type { Report, Scene, Signal } from '../signal.ts';

/** A failure this few steps back is reason enough to change course. */
const FRESH_STEPS = 3;

/** The agent decides a topic differently, and neither the user nor anything new has made it do so. */
export const contradiction: Signal = {
  name: 'contradiction',
  observe(scene) {
    const { step, agenda } = scene;
    const decided = decisionOf(step);
    const earlier = decided && agenda.decisions.find((decision) => isSameTopic(decision, decided));
    const isAdmitted = step.metadata?.contradictionFlag === true;
    if (!decided || !earlier) return isAdmitted ? reportAdmission(scene) : undefined;
    if (earlier.turn !== agenda.turn || followsFailure(scene, earlier.step)) return undefined;
    if (!isAdmitted && !isOtherChoice(earlier, decided, step.thought ?? '')) return undefined;

    const hasReason = isExplained(step);
    const hasEvidence = scene.recent.some(({ index, tool }) => tool && index >= earlier.step && index < scene.index);
    if (hasReason && hasEvidence) return undefined;
    return {
      pattern: 'contradiction',
      // A reason with nothing new behind it may be second thoughts, which is no cause to interrupt.
      risk: hasReason ? 0.25 : 0.55,
      evidence: 'specific',
      steps: [earlier.step, scene.index],
      explanation: `On ${earlier.topic}, step ${earlier.step} decided "${earlier.text}", and this step decides "${decided.text}".`,
    };
  },
};

/** A choice that names the earlier one, or shares most of its words, refines it. */
function isOtherChoice(earlier: Decision, decided: Decided, thought: string): boolean {
  if (earlier.choice.length === 0 || decided.choice.length === 0) return false;
  const shared = Math.max(coverage(earlier.choice, decided.choice), coverage(decided.choice, earlier.choice));
  return shared < 0.5 && coverage(earlier.choice, keywordsOf(thought)) < 1;
}

function followsFailure({ recent, index: now }: Scene, since: number): boolean {
  return recent.some(({ index, isError }) => isError && index < now && index >= Math.max(since, now - FRESH_STEPS));
}

/** The agent raises the flag, and we know of no decision that it means. */
function reportAdmission(scene: Scene): Report | undefined {
  const { index, step, agenda } = scene;
  const mayBeAsked = agenda.turn > 0 && agenda.decisions.at(-1)?.turn !== agenda.turn;
  if (mayBeAsked || isExplained(step) || followsFailure(scene, 0)) return undefined;
  const explanation = 'This step says that it contradicts an earlier decision, and gives no reason.';
  return { pattern: 'contradiction', risk: 0.5, evidence: 'score', steps: [index], explanation };
}
