import * as v from 'valibot';
import { signInsSchema, timeLeftSchema } from '#model/sign-in/sign-ins.ts';
import { singleLine } from '#model/text-rules.ts';
import { type Area, noInput, success } from './endpoint.ts';

export const signInsMap = {
  listSignIns: {
    summary: "The caller's live sign-ins, the one before this, and how many were refused since",
    method: 'GET',
    path: '/sessions/own',
    input: noInput,
    output: signInsSchema,
    access: 'signed-in',
    keys: 'never',
    provides: ['Account', 'Security'],
  },
  endOwnSignIn: {
    summary: "Ends one of the caller's other sign-ins or, with the id `others`, all of them",
    method: 'DELETE',
    path: '/sessions/own/:id',
    input: v.object({ id: singleLine }),
    output: success,
    access: 'signed-in',
    keys: 'never',
    invalidates: ['Account'],
    freshProof: true,
  },
  getTimeLeft: {
    summary: 'How long the sign-in has left. Asking is not activity',
    method: 'GET',
    path: '/sessions/time-left',
    input: noInput,
    output: timeLeftSchema,
    access: 'signed-in',
    keys: 'never',
    background: true,
    whileRenewalIsDue: true,
    whileSecondFactorIsDue: true,
  },
  staySignedIn: {
    summary: 'Starts the idle limit again',
    method: 'POST',
    path: '/sessions/stay',
    input: noInput,
    output: timeLeftSchema,
    access: 'signed-in',
    keys: 'never',
    whileRenewalIsDue: true,
    whileSecondFactorIsDue: true,
  },
} as const satisfies Area;
