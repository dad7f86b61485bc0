import { verifiedForm } from './verified-form.ts';

export const newPinMachine = verifiedForm('newPin', 'pin', { pin: '' });
