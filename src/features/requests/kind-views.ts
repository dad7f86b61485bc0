import type { RequestKind } from '#model/request-kinds.ts';
import { emailChangeView } from './email-change-view.tsx';
import type { KindView } from './kind-view.ts';
import { newAccountView } from './new-account-view.tsx';
import { unlockView } from './unlock-view.tsx';

const KIND_VIEWS: { [Kind in RequestKind]: KindView<Kind> } = {
  new: newAccountView,
  profilechange: emailChangeView,
  unlock: unlockView,
};

export function viewOf<Kind extends RequestKind>(kind: Kind): KindView<Kind> {
  return KIND_VIEWS[kind];
}
