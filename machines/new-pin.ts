import { verifiedForm } from './verified-form.ts';

export const newPinMachine = verifiedForm<{ pin: string }, unknown>('newPin', 'pin', { pin: '' });
