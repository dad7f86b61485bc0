import { verifiedForm } from './verified-form.ts';

export const rsaMachine = verifiedForm('rsa', 'rsa', {
  bindingId: '',
  platform: 'windows',
});
