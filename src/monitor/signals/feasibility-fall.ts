import { anyOf } from '../../model/pattern.ts';
import { type FallMemory, type Gauge, newFallMemory, watchFall } from '../meaning/fall.ts';
import type { Signal } from '../signal.ts';

const FEASIBILITY: Gauge = {
  name: "plan's feasibility",
  pattern: 'no_progress',
  field: 'feasibility',
  lowWording: anyOf(
    /\b(?:this|plan|task|approach) (?:is|seems|looks|may be|might be) (?:impossible|infeasible|hopeless|not feasible)\b/,
    /\b(?:plan|task|approach) (?:cannot|can['’]t|won['’]t|will not) (?:be done|work|succeed)\b|\bI see no way\b/,
    /无法完成|不可能完成|做不到/,
  ),
  lowMeaning: 'the plan cannot work',
};

export const feasibilityFall: Signal<FallMemory> = {
  name: 'feasibility_fall',
  remember: newFallMemory,
  observe: (scene, memory) => watchFall(FEASIBILITY, scene, memory),
};
