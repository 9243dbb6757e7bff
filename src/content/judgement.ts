/** How a value stands to a condition. */
export interface Judgement {
  /** `unclear`: the value is missing or of the wrong type. That never passes, nor does it rule a row out of a count. */
  answer: 'yes' | 'no' | 'unclear';
  /** What was seen, in words. It is put off because few of a table's rows are ever described. */
  tell(): string;
}

export function decided(holds: boolean, tell: () => string): Judgement {
  return { answer: holds ? 'yes' : 'no', tell };
}

export function unclear(tell: () => string): Judgement {
  return { answer: 'unclear', tell };
}

export function allOf(judgements: Judgement[]): Judgement {
  const objection =
    judgements.find(({ answer }) => answer === 'no') ?? judgements.find(({ answer }) => answer === 'unclear');
  return (
    objection ?? decided(judgements.length > 0, () => [...new Set(judgements.map(({ tell }) => tell()))].join(', '))
  );
}
