import type { AgentStep, Embedder } from '../../model/monitor.ts';
import { inBrief } from '../meaning/brief.ts';

/** Of length 1, or all zeros for a text with no words. */
export type Vector = Float32Array;

/** An embedder's vectors, moved so that texts with nothing in common score about 0, whatever the model's own range. */
export interface Space {
  /** Differs between embedders. See `isSameSpace`. */
  mark: number;
  /** How near to a vector, or how far, a text that has nothing to do with it comes by chance. */
  noiseAround(vector: Vector): number;
  /** Texts that come up again, such as goals, are embedded once. */
  embedKept(texts: string[]): Promise<Vector[]>;
  embed(texts: string[]): Promise<Vector[]>;
}

/** What a model makes of all of these is what it makes of any text. They share no word with each other or with most tasks. */
const UNRELATED_TEXTS = [
  'Otters doze amid kelp.',
  'Grandmother knitted mittens.',
  'Glaciers carved fjords.',
  'Violinists rehearse sonatas.',
  'Knead sourdough gently.',
  'Senators debated tariffs.',
  'Goalkeepers parry volleys.',
  'Comets trail vapour.',
];
const MAX_KEPT = 2048;
/** A model on a graphics card does not answer the same to the last digit. */
const MARK_TOLERANCE = 0.02;

/** Vectors are kept here and never in a run's state, which so stays small and fits any embedder. */
const spaces = new WeakMap<Embedder, Space>();

export async function spaceOf(embedder: Embedder): Promise<Space> {
  const space = spaces.get(embedder) ?? newSpace(embedder, await embedder(UNRELATED_TEXTS));
  spaces.set(embedder, space);
  return space;
}

export function isSameSpace({ mark }: Space, earlierMark: number | undefined): boolean {
  return earlierMark !== undefined && Math.abs(mark - earlierMark) < MARK_TOLERANCE;
}

/** The cosine between a vector and the nearest of some others. */
export function nearness(vector: Vector, others: readonly Vector[]): number {
  return others.reduce((nearest, other) => Math.max(nearest, dot(vector, other)), -1);
}

/** What is embedded of a step. */
export function textOfStep({ thought = '', tool = '', input = '', output = '' }: AgentStep): string {
  return [inBrief(thought, 300), inBrief(tool, 40), inBrief(input, 250), inBrief(output, 250)]
    .filter(Boolean)
    .join(' ');
}

function newSpace(embedder: Embedder, unrelated: ArrayLike<number>[]): Space {
  const probes = unrelated.map((vector) => toUnit(Float32Array.from(vector)));
  const [first = new Float32Array()] = probes;
  const common = toUnit(first.map((_, place) => probes.reduce((sum, probe) => sum + (probe[place] ?? 0), 0)));
  const kept = new Map<string, Vector>();

  async function embed(texts: string[]): Promise<Vector[]> {
    const vectors = texts.length > 0 ? await embedder(texts) : [];
    return vectors.map((vector) => without(common, new Float32Array(vector)));
  }

  async function embedKept(texts: string[]): Promise<Vector[]> {
    const known = new Map(texts.map((text) => [text, kept.get(text)]));
    const missing = [...known.keys()].filter((text) => !known.get(text));
    const vectors = await embed(missing);
    if (kept.size + missing.length > MAX_KEPT) kept.clear();
    for (const [index, vector] of vectors.entries()) {
      known.set(missing[index] as string, vector);
      kept.set(missing[index] as string, vector);
    }
    return texts.map((text) => known.get(text) as Vector);
  }

  const strangers = probes.map((probe) => without(common, probe));
  return {
    mark: common.reduce((sum, value, place) => sum + value * Math.sin(place + 1), common.length),
    noiseAround: (vector) =>
      Math.hypot(...strangers.map((stranger) => dot(vector, stranger))) / Math.sqrt(strangers.length),
    embed,
    embedKept,
  };
}

/** Takes one direction out of a vector, in place. */
function without(direction: Vector, vector: Vector): Vector {
  const along = dot(vector, direction);
  for (let place = 0; place < vector.length; place++) {
    vector[place] = (vector[place] as number) - along * (direction[place] as number);
  }
  return toUnit(vector);
}

function toUnit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let place = 0; place < vector.length; place++) vector[place] = (vector[place] as number) / length;
  return vector;
}

function dot(first: Vector, second: Vector): number {
  let sum = 0;
  for (let place = 0; place < first.length; place++) sum += (first[place] as number) * (second[place] as number);
  return sum;
}
