import type { Published, PublishResult, Refusal, RefusalReason } from '../model/publish.ts';
import type { SignedReceipt } from '../model/receipt.ts';

/** Another publisher is at work, or came first. Nothing was written, and all must be read again. */
export const NOT_OUR_TURN = Symbol('not our turn');

export type TurnResult = PublishResult | typeof NOT_OUR_TURN;

export function refuse(reason: RefusalReason, explanation: string): Refusal {
  return { published: false, reason, explanation, warnings: [] };
}

export function toPublished({ receipt, envelope }: SignedReceipt, warnings: string[] = []): Published {
  return { published: true, ...receipt, envelope, warnings };
}
