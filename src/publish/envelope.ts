import { attempt } from '../model/attempt.ts';
import type { Envelope, Receipt } from '../model/receipt.ts';
import { canonicalJson } from '../signing/canonical.ts';
import type { PublicKey, Signer } from '../signing/keys.ts';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';
const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1';
const PREDICATE_TYPE = 'urn:saydid:publish:v1';

interface Statement {
  _type: string;
  subject: [{ name: string; digest: { sha256: string } }];
  predicateType: string;
  predicate: Omit<Receipt, 'target' | 'sha256'>;
}

/** Signs a receipt as an in-toto statement, whose subject is the published content, in a DSSE envelope. */
export function sealReceipt({ target, sha256, ...predicate }: Receipt, signer: Signer): Envelope {
  const statement: Statement = {
    _type: STATEMENT_TYPE,
    subject: [{ name: target, digest: { sha256 } }],
    predicateType: PREDICATE_TYPE,
    predicate,
  };
  const body = canonicalJson(statement);
  return {
    payloadType: PAYLOAD_TYPE,
    payload: Buffer.from(body).toString('base64'),
    signatures: [{ keyid: signer.publicKey.id, sig: signer.sign(preAuthenticationEncoding(body)) }],
  };
}

/** Undefined unless the envelope is well formed, holds a receipt, and is signed by one of the keys. */
export function openEnvelope(envelope: Envelope, keys: readonly PublicKey[]): Receipt | undefined {
  return attempt(() => {
    const body = Buffer.from(envelope.payload, 'base64').toString();
    const isAuthentic = envelope.payloadType === PAYLOAD_TYPE && isSignedByAny(body, envelope, keys);
    return isAuthentic ? toReceipt(JSON.parse(body)) : undefined;
  });
}

function isSignedByAny(body: string, { signatures }: Envelope, keys: readonly PublicKey[]): boolean {
  const message = preAuthenticationEncoding(body);
  return signatures.some(({ sig }) => keys.some((key) => key.verifies(message, sig)));
}

function toReceipt({ _type, subject, predicateType, predicate }: Statement): Receipt | undefined {
  if (_type !== STATEMENT_TYPE || predicateType !== PREDICATE_TYPE) return undefined;
  const [{ name, digest }] = subject;
  return { ...predicate, target: name, sha256: digest.sha256 };
}

/** What DSSE signs. Its lengths count bytes. */
function preAuthenticationEncoding(body: string): string {
  return `DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${Buffer.byteLength(body)} ${body}`;
}
