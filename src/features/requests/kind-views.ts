import type { RequestKind } from '#model/request-kinds.ts';
import type { KindView } from './kind-view.ts';
import { newAccountView } from './new-account-view.tsx';

const KIND_VIEWS: { [Kind in RequestKind]: KindView<Kind> } = {
  new: newAccountView,
};

export function viewOf<Kind extends RequestKind>(kind: Kind): KindView<Kind> {
  return KIND_VIEWS[kind];
}
