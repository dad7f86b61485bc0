import type { SecurIdClient } from '#model/securid.ts';
import { verifiedForm } from './verified-form.ts';

export const rsaMachine = verifiedForm<SecurIdClient, unknown>('rsa', 'rsa', {
  bindingId: '',
  platform: 'windows',
});
