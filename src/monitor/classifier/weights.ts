// Written by scripts/train-classifier.js. docs/monitor-accuracy.md names the data.
import type { Trained } from '../profile.ts';

export const TRAINED: Trained = {
  builtIn: {
    features: {
      error_rate: { mean: 0.0606, spread: 0.1072, weight: 0.4 },
      same_call_rate: { mean: 0.0243, spread: 0.0566, weight: 0.2 },
      same_result_rate: { mean: 0.0073, spread: 0.033, weight: 0.2 },
      same_thought_rate: { mean: 0.0012, spread: 0.01, weight: 0.2 },
    },
    threshold: 15.9737,
  },
  models: [
    {
      risk_rate: { mean: 0.0009, spread: 0.01, weight: 0.1111 },
      resemblance: { mean: 1.2565, spread: 0.8936, weight: 0.2222 },
      thought_words: { mean: 8.1657, spread: 4.2401, weight: 0.2222 },
      words: { mean: 17.0385, spread: 8.0124, weight: 0.4444 },
    },
    {
      error_rate: { mean: 0.0606, spread: 0.1072, weight: 0.4 },
      same_call_rate: { mean: 0.0243, spread: 0.0566, weight: 0.2 },
      same_result_rate: { mean: 0.0073, spread: 0.033, weight: 0.2 },
      same_thought_rate: { mean: 0.0012, spread: 0.01, weight: 0.2 },
    },
  ],
};
