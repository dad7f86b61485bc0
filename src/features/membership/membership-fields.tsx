import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useFormState } from 'react-final-form';
import { namesInSlot, parseGroupName, type Slot } from '#model/groups/group-names.ts';
import type { Group } from '#model/groups/groups.ts';
import { slotLabel } from '#model/groups/membership-words.ts';
import { EndDateField } from '#shared/groups/end-date-field.tsx';
import { useSite } from '#shared/site/site.ts';
import { CheckboxListField } from '#ui/forms/choice-fields.tsx';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { SelectField } from '#ui/forms/select-field.tsx';
import { Panel } from '#ui/panel.tsx';
import { type MembershipDraft, NONE } from './membership-draft.ts';

const ROLE_DESCRIPTIONS: Record<string, string> = {
  user: "Can view the group's content.",
  team: "Can view, add and modify the group's content.",
  admin: "Can also manage the group's membership.",
  [`notification-${NONE}`]: 'Only as reporter, assignee or watcher.',
  'notification-low': 'When an issue is created.',
  'notification-medium': 'When an issue is created, commented on, edited or resolved.',
  'notification-high': 'All Jira notifications.',
};

export function useDraft(): MembershipDraft {
  return useFormState<MembershipDraft>({ subscription: { values: true } }).values;
}

function SlotField({ group, slot }: { group: Group; slot: Slot }): ReactElement {
  const site = useSite();
  const chosen = useDraft().slots[slot] ?? NONE;
  const levels = namesInSlot(group.id, slot, site).map((value) => ({
    value,
    label: parseGroupName(value, site).label,
  }));
  return (
    <SelectField
      name={`slots.${slot}`}
      label={slotLabel(slot, site)}
      choices={slot === 'role' ? levels : [{ value: NONE, label: 'None' }, ...levels]}
      hint={ROLE_DESCRIPTIONS[chosen === NONE ? `${slot}-${NONE}` : parseGroupName(chosen, site).suffix]}
    />
  );
}

export function MembershipFields({ group }: { group: Group }): ReactElement {
  const site = useSite();
  const withLevels = group.services.filter((service) => namesInSlot(group.id, service, site).length > 0);
  const additional = group.groups.map((name) => ({ value: name, label: name }));
  return (
    <Panel title="Membership">
      <Stack gap="5">
        <FieldGrid>
          <SlotField group={group} slot="role" />
          <SlotField group={group} slot="notification" />
          {withLevels.map((service) => (
            <SlotField key={service} group={group} slot={service} />
          ))}
          <EndDateField group={group} />
        </FieldGrid>
        {additional.length > 0 && (
          <CheckboxListField name="additional" label="Additional Permission Groups" choices={additional} />
        )}
      </Stack>
    </Panel>
  );
}
