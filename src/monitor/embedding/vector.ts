/** Of length 1, or all zeros for a text with no words. */
export function toUnit(values: ArrayLike<number>): Float32Array {
  const vector = new Float32Array(values);
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let place = 0; place < vector.length; place++) vector[place] = (vector[place] as number) / length;
  return vector;
}

export function dot(first: Float32Array, second: Float32Array): number {
  let sum = 0;
  for (let place = 0; place < first.length; place++) sum += (first[place] as number) * (second[place] as number);
  return sum;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value / values.length, 0);
}
