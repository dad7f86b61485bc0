import { Box, chakra, Stack, Text } from '@chakra-ui/react';
import { type ReactElement, useId } from 'react';
import { groupOfName, nestedNames, parseGroupName } from '#model/groups/group-names.ts';
import type { TokenKind } from '#model/services/access-tokens.ts';
import type { Catalogue } from '#model/services/services.ts';
import { useSite } from '#shared/site/site.ts';
import { Checkbox } from '#ui/forms/checkbox.tsx';
import { RadioChoices } from '#ui/forms/radio-choices.tsx';
import { useFormField } from '#ui/forms/use-form-field.ts';

/** One checkbox. Where it stands for several names, lowest first, the person picks one. */
interface Scope {
  label: string;
  names: string[];
}

function scopeOf(kind: TokenKind, name: string, site: Catalogue): Scope {
  if (kind === 'personal') return { label: name, names: [name] };
  return { label: groupOfName(name), names: [...nestedNames([name], site), name] };
}

export function ScopeField({ kind, groupNames }: { kind: TokenKind; groupNames: string[] }): ReactElement {
  const { input, error } = useFormField<string[]>('groups');
  const noteId = useId();
  const site = useSite();
  const choose = ({ names }: Scope, name: string | undefined): void =>
    input.onChange([...input.value.filter((other) => !names.includes(other)), ...(name ? [name] : [])]);

  const row = (scope: Scope): ReactElement => {
    const chosen = scope.names.find((name) => input.value.includes(name));
    return (
      <Box key={scope.label}>
        <Checkbox
          label={scope.label}
          checked={chosen !== undefined}
          onChange={(checked) => choose(scope, checked ? scope.names[0] : undefined)}
        />
        {chosen && kind === 'artifact' && (
          <Box ps="6" py="2">
            <RadioChoices
              label={`Permission in ${scope.label}`}
              choices={scope.names.map((value) => ({ value, label: parseGroupName(value, site).label }))}
              value={chosen}
              onChange={(name) => choose(scope, name)}
            />
          </Box>
        )}
      </Box>
    );
  };
  const hint =
    kind === 'artifact'
      ? 'The token opens only what you tick.'
      : 'The token carries only the groups that you tick. With none, it only says who you are.';
  return (
    <chakra.fieldset tabIndex={-1} aria-invalid={error !== undefined} aria-describedby={noteId} minW="0">
      <chakra.legend textStyle="sm" fontWeight="medium" mb="2">
        Groups
      </chakra.legend>
      <Stack gap="2">
        {groupNames.map((name) => row(scopeOf(kind, name, site)))}
        <Text id={noteId} textStyle="xs" color={error ? 'fg.error' : 'fg.muted'}>
          {error ?? hint}
        </Text>
      </Stack>
    </chakra.fieldset>
  );
}
