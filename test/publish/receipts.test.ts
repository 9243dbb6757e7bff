import { join } from 'node:path';
import { crypto, dsse } from '@sigstore/core';
import { expect, test } from 'vitest';
import type { Target } from '../../src/app/config/types.ts';
import { subjectOf } from '../../src/app/publish/entries.ts';
import { publish } from '../../src/app/publish/publish.ts';
import { findReceipt, latestReceipts } from '../../src/app/publish/receipts.ts';
import { openEnvelope } from '../../src/publish/envelope.ts';
import { sha256 } from '../../src/signing/keys.ts';
import { collect, tamper } from '../ledger/support.ts';
import { createSite, NEW, OLD, OTHER, read, receiptOf, renamed } from './support.ts';

test('an outside library verifies the envelope, which holds an in-toto statement', async () => {
  const { project, home } = await createSite();
  const { envelope, publishId } = receiptOf(await publish(project, 'page', NEW));
  const [{ keyid, sig }] = envelope.signatures;
  const key = crypto.createPublicKey(read(join(home, 'ledger', `${keyid}.pub`)));
  const verifies = (body: Buffer): boolean =>
    crypto.verify(dsse.preAuthEncoding(envelope.payloadType, body), key, Buffer.from(sig, 'base64'));
  const body = Buffer.from(envelope.payload, 'base64');

  expect(verifies(body)).toBe(true);
  expect(verifies(Buffer.from(body.toString().replace('true', 'false')))).toBe(false);
  expect(envelope.payloadType).toBe('application/vnd.in-toto+json');
  expect(JSON.parse(body.toString())).toMatchObject({
    _type: 'https://in-toto.io/Statement/v1',
    subject: [{ name: 'page', digest: { sha256: sha256(NEW) } }],
    predicateType: 'urn:saydid:publish:v1',
    predicate: { publishId, previousSha256: sha256(OLD) },
  });
});

test('an envelope that was altered, or is malformed, does not open', async () => {
  const { project } = await createSite();
  const { envelope } = receiptOf(await publish(project, 'page', NEW));
  const payload = btoa(atob(envelope.payload).replace(sha256(NEW), sha256(OTHER)));
  for (const change of [{ payload }, { payloadType: 'text/plain' }, { signatures: [] }, { payload: undefined }]) {
    expect(openEnvelope({ ...envelope, ...change }, project.keyring.trustedKeys())).toBeUndefined();
  }
});

test('receipts are found by their id, for their own target only, and listed newest first', async () => {
  const site = await createSite({}, undefined, { feed: { publish: { file: 'feed.xml' } } });
  const { project, target } = site;
  const [alias, feed] = [renamed(site), project.config.targets.get('feed') as Target];
  const { published: _, warnings: __, envelope, ...receipt } = receiptOf(await publish(project, 'page', NEW));
  await publish(alias.project, 'alias', OTHER);
  const findFor = (claimed: Target) => findReceipt(project, claimed, receipt.publishId);

  expect(await findFor(target)).toEqual({ receipt, envelope });
  expect(await findFor(alias.target)).toEqual({ problem: 'The receipt is for page, not for alias.' });
  expect(await findFor(feed)).toEqual({ problem: 'The ledger holds no receipt with this id for feed.' });
  expect((await collect(latestReceipts(project, target))).map(({ target }) => target)).toEqual(['alias', 'page']);
});

test("an entry with another key's envelope, or another publish's, is a problem", async () => {
  const { project, target } = await createSite();
  const own = receiptOf(await publish(project, 'page', NEW));
  const foreign = receiptOf(await publish((await createSite()).project, 'page', NEW));
  const problemOf = async (publishId: string, envelope: object): Promise<object> => {
    const subject = subjectOf(own.destinationId);
    await project.ledger.append({ type: 'publish.completed', subject, facts: { publishId, envelope } });
    return findReceipt(project, target, publishId);
  };

  expect(await problemOf(foreign.publishId, foreign.envelope)).toEqual({
    problem: 'The receipt in ledger entry 3 is not signed by a trusted key.',
  });
  expect(await problemOf('pub_copied', own.envelope)).toEqual({
    problem: 'The receipt in ledger entry 4 was signed for another publish.',
  });
});

test('an edited entry is a problem for the gate, and stops the publisher', async () => {
  const { project, target, home, file } = await createSite();
  const { publishId } = receiptOf(await publish(project, 'page', NEW));
  tamper(join(home, 'ledger', 'ledger.db'), `UPDATE entries SET time = '2030-01-01T00:00:00.000Z'`);

  expect(await findReceipt(project, target, publishId)).toEqual({ problem: expect.stringContaining('ledger verify') });
  await expect(publish(project, 'page', OTHER)).rejects.toMatchObject({ code: 'damaged' });
  expect(read(file)).toBe(NEW);
});
