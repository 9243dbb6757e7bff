import type { AssessmentReason, Level, Recovery } from '../../model/monitor.ts';
import type { Detection } from '../detect.ts';
import type { Setup } from '../setup.ts';
import { firstLevel, groundsOf, highestLevel, patternsOf } from './levels.ts';

/** So many steps without an alarm end an episode. A loop needs several to show again after a reset. */
const CALM_STEPS = 8;

/** A trouble that the agent has been told of, and that is not over yet. */
export interface Episode {
  /** The latest intervention, while its outcome is open. */
  latest: Omit<Recovery, 'worked'>;
  /** The first step that showed the trouble. */
  since: number;
  lastAlarm: number;
  /** The last step that the agent took without having heard the advice. */
  coolingFrom: number;
  /** How often the level has been given again. Each time doubles the cool-down. */
  repeats: number;
}

export interface Move {
  level: Level;
  reason: AssessmentReason;
  /** The episode after this step. */
  episode?: Episode;
  recovery?: Recovery;
}

/** Chooses a step's level: the lowest that fits a new trouble, and one more each time that the last did not help. */
export function climb(episode: Episode | undefined, detection: Detection, setup: Setup): Move {
  const { index, isAlarm } = detection;
  if (episode === undefined) return isAlarm ? intervene(detection, setup) : { level: 0, reason: 'calm' };

  if (!isAlarm) {
    const isOver = index - episode.lastAlarm >= CALM_STEPS;
    return { level: 0, reason: 'calm', ...(isOver ? { recovery: { ...episode.latest, worked: true } } : { episode }) };
  }

  const latest = { ...episode.latest, stepsLost: episode.latest.stepsLost + 1 };
  if (index - episode.coolingFrom <= setup.cooldown * 2 ** episode.repeats) {
    return { level: 0, reason: 'cooling_down', episode: { ...episode, latest, lastAlarm: index } };
  }

  // Nobody is rolled back for something that they were never told of.
  const isSameTrouble = patternsOf(groundsOf(detection)).some((pattern) => latest.patterns.includes(pattern));
  return {
    ...intervene(detection, setup, isSameTrouble ? episode : undefined),
    recovery: { ...latest, worked: false },
  };
}

function intervene(detection: Detection, setup: Setup, earlier?: Episode): Move {
  const { index, risk } = detection;
  const grounds = groundsOf(detection);
  const wanted = earlier ? earlier.latest.level + 1 : firstLevel(grounds, risk, setup);
  const level = Math.min(wanted, highestLevel(grounds, setup)) as Level;
  if (level === 0) return { level, reason: 'silenced' };

  const isRepeat = earlier !== undefined && level <= earlier.latest.level;
  const episode: Episode = {
    latest: { step: index, level, patterns: patternsOf(grounds), stepsLost: 0 },
    since: earlier?.since ?? Math.min(index, ...grounds.flatMap(({ steps }) => steps)),
    lastAlarm: index,
    coolingFrom: index,
    repeats: isRepeat ? earlier.repeats + 1 : 0,
  };
  if (earlier === undefined) return { level, reason: 'alarm', episode };
  return { level, reason: isRepeat ? 'persisting' : 'escalated', episode };
}
