import { anomalySignal } from '../anomaly.ts';

/** Thoughts many times as long as the first ones. A hard problem has them too, so they never raise an alarm alone. */
export const oddLength = anomalySignal({
  name: 'odd_length',
  measure: (thought) => Math.log(thought.length),
  minSpread: 0.6,
  risks: [0.1, 0.2, 0.3],
  explanation: 'The reasoning is many times as long as it was at the start.',
});
