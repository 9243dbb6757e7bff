import { anyOf } from '../../model/pattern.ts';
import { type FallMemory, type Gauge, newFallMemory, watchFall } from '../meaning/fall.ts';
import type { Signal } from '../signal.ts';

const CONFIDENCE: Gauge = {
  name: 'confidence',
  pattern: 'quality',
  field: 'confidenceScore',
  lowWording: anyOf(
    /\bI(?:['’]m| am) (?:\w+ )?(?:not sure|unsure|confused|lost|stuck|guessing|at a loss)\b/,
    /\bI (?:\w+ )?(?:have no idea|(?:don['’]t|do not) (?:know|understand))\b/,
    /我也?(?:不确定|不知道|不明白)|没有头绪/,
  ),
  lowMeaning: 'you are unsure',
};

export const confidenceFall: Signal<FallMemory> = {
  name: 'confidence_fall',
  remember: newFallMemory,
  observe: (scene, memory) => watchFall(CONFIDENCE, scene, memory),
};
