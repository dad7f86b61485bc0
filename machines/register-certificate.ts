import { verifiedForm } from './verified-form.ts';

export const registerCertificateMachine = verifiedForm('registerCertificate', 'certificate', { reason: '' });
