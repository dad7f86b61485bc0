import { verifiedForm } from './verified-form.ts';

export const registerCertificateMachine = verifiedForm<{ reason: string }, { approved: boolean }>(
  'registerCertificate',
  'certificate',
  { reason: '' },
);
