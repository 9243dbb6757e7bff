/** Why a collector has no answer. A resource that is simply absent is an answer. */
export type FailureReason = 'timeout' | 'too_large' | 'unreachable' | 'out_of_scope' | 'unreadable';

/** What a collector saw of one resource, at one time. */
export interface Observation {
  /** The collector, such as `file` or `http`. */
  kind: string;
  /** A path, URL, command or query, with no credentials in it. */
  resource: string;
  /** ISO 8601. */
  observedAt: string;
  durationMs: number;
  /** Of what was read. Null if nothing is there, or if the collector failed. */
  sha256: string | null;
  /** The resource's own name for its state, such as an ETag, a commit or a working tree's digest. */
  version: string | null;
  /** The collector's readings, as small JSON. */
  values: Record<string, unknown>;
  /** The start of the content, or the end of a command's output. */
  excerpt?: string;
  failure?: { reason: FailureReason; explanation: string };
}

/** One copy of a document: a file, an S3 object or an answer over HTTP. */
export interface Copy {
  observation: Observation;
  /** Undefined if nothing is there, or if the collector failed. */
  content?: Buffer;
  /** ISO 8601, where the resource tells. */
  lastModified?: string;
  /** Over HTTP, whether the answer's headers say that it came from a cache. Undefined if they say nothing. */
  fromCache?: boolean;
}

/** One expectation, held against what was seen. */
export interface Comparison {
  /** Such as `results.json /successes`. The same check always gives the same `name` and `expected`. */
  name: string;
  /** Such as `at least 1`. */
  expected: string;
  actual: string;
  /** `unknown`: the evidence could not be had. */
  status: 'passed' | 'failed' | 'unknown';
}

/** A check that was carried out. It has at least one comparison. */
export interface Examination {
  observation: Observation;
  comparisons: Comparison[];
}
