import type { RequestKind } from '#model/request-kinds.ts';
import type { KindRules } from '#server/approvals/kind.ts';
import { emailChange } from './email-change.ts';
import { newAccount } from './new-account.ts';
import { unlock } from './unlock.ts';

const KIND_RULES: { [Kind in RequestKind]: KindRules<Kind> } = {
  new: newAccount,
  profilechange: emailChange,
  unlock,
};

export function rulesFor<Kind extends RequestKind>(request: { kind: Kind }): KindRules<Kind> {
  return KIND_RULES[request.kind];
}
