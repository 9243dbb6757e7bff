/** Even, so that halving leaves no point without a partner. */
const MAX_POINTS = 256;

export interface TimelinePoint {
  step: number;
  risk: number;
  /** What calibration needs of the step. */
  measures: number[];
}

/** A run of any length in bounded, plain JSON: of every `stride` steps it keeps the riskiest. */
export interface Timeline {
  steps: number;
  stride: number;
  points: TimelinePoint[];
}

export function newTimeline(): Timeline {
  return { steps: 0, stride: 1, points: [] };
}

export function extendTimeline(timeline: Timeline, point: TimelinePoint): void {
  if (timeline.steps === MAX_POINTS * timeline.stride) halve(timeline);
  const rival = timeline.steps % timeline.stride === 0 ? undefined : timeline.points.pop();
  timeline.points.push(riskier(point, rival));
  timeline.steps += 1;
}

function halve(timeline: Timeline): void {
  const { points } = timeline;
  timeline.points = points.flatMap((point, index) => (index % 2 === 1 ? [riskier(point, points[index - 1])] : []));
  timeline.stride *= 2;
}

function riskier(later: TimelinePoint, earlier: TimelinePoint | undefined): TimelinePoint {
  return earlier !== undefined && earlier.risk > later.risk ? earlier : later;
}
