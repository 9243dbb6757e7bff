import type { Published, PublishResult, Refusal, RefusalReason } from '../model/publish.ts';
import type { Receipt, SignedReceipt } from '../model/receipt.ts';
import { canonicalJson } from '../signing/canonical.ts';

/** Another publisher is at work, or came first. Nothing was written, and all must be read again. */
export const NOT_OUR_TURN = Symbol('not our turn');

export type TurnResult = PublishResult | typeof NOT_OUR_TURN;

export function refuse(reason: RefusalReason, explanation: string): Refusal {
  return { published: false, reason, explanation, warnings: [] };
}

/** The fields are put in order, so that a receipt prints the same whether it is new or was read back. */
export function toPublished({ receipt, envelope }: SignedReceipt, warnings: string[] = []): Published {
  const ordered: Receipt = JSON.parse(canonicalJson(receipt));
  return { published: true, ...ordered, envelope, warnings };
}
