import type { AgentStep, Assessment, Embedder, Firing } from '../../src/model/monitor.ts';
import { CLASSIFIER } from '../../src/monitor/classifier/classify.ts';
import { lexicalEmbedder } from '../../src/monitor/embedding/lexical.ts';
import { assess, type MonitorState, newMonitor } from '../../src/monitor/monitor.ts';
import { DEFAULT_SETUP, type Setup } from '../../src/monitor/setup.ts';
import { SIGNALS } from '../../src/monitor/signals/index.ts';

/** A run that one signal watches. Its state goes through JSON between steps, as it does in a hook. */
export class Watched {
  state: MonitorState;
  setup: Setup;
  readonly assessments: Assessment[] = [];

  constructor(signal: string, goal: string, setup: Partial<Setup> = {}) {
    const weights = Object.fromEntries(SIGNALS.map(({ name }) => [name, name === signal ? 1 : 0]));
    this.setup = { ...DEFAULT_SETUP, weights: { ...weights, [CLASSIFIER]: 0 }, ...setup };
    this.state = newMonitor(goal);
  }

  async take(steps: AgentStep[]): Promise<this> {
    for (const step of steps) {
      this.assessments.push((await assess(this.state, step, this.setup)).assessment);
      this.state = JSON.parse(JSON.stringify(this.state));
    }
    return this;
  }

  get firings(): Firing[] {
    return this.assessments.flatMap(({ signals }) => signals);
  }

  /** The steps at which the signal was worth an alarm. */
  get alarms(): number[] {
    return this.assessments.filter(({ risk }) => risk >= 0.5).map(({ step }) => step);
  }
}

export function bash(input: string, rest: AgentStep = {}): AgentStep {
  return { tool: 'bash', input, output: 'ok', ...rest };
}

export const CART_GOAL = 'Fix the shopping cart so that the discount coupon lowers the checkout total.';

export function cartSteps(count: number): AgentStep[] {
  const parts = ['discount', 'coupon', 'checkout', 'total'];
  return Array.from({ length: count }, (_, index) => ({
    thought: `Look at how the cart handles the ${parts[index % 4]}.`,
    tool: 'read',
    input: `src/cart/${parts[(index + 1) % 4]}.ts`,
    output: `export function applyCoupon${index}(cart)`,
  }));
}

export function blogSteps(count: number): AgentStep[] {
  const parts = ['banner', 'typeface', 'footer', 'palette'];
  return Array.from({ length: count }, (_, index) => ({
    thought: `The blog's ${parts[index % 4]} deserves a nicer style.`,
    tool: 'paint',
    input: `blog/${parts[(index + 1) % 4]}.css`,
    output: 'restyled',
  }));
}

/** A dense model of 1,536 dimensions, in which two unrelated texts have a cosine of `floor`. */
export function embedderWithFloor(floor: number): Embedder {
  const shared = Math.sqrt(floor / 1536);
  return async (texts) =>
    lexicalEmbedder(texts).map((words) => {
      const scale = Math.sqrt(1 - floor) / (Math.hypot(...words) || 1);
      return Array.from({ length: 1536 }, (_, place) => 7 * (shared + scale * (words[place - 300] ?? 0)));
    });
}
