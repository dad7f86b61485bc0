import {
  createSystem,
  defaultBaseConfig,
  defineConfig,
  type SystemConfig,
  type SystemContext,
} from '@chakra-ui/react';
import * as chakra from '@chakra-ui/react/theme';
import { CARRIED_FONT } from '#model/first-screen.ts';
import { PALETTE } from '#model/palette.ts';

interface ByMode {
  value: { _light: string; _dark: string };
}

function byMode(light: string, dark: string): ByMode {
  return { value: { _light: `{colors.${light}}`, _dark: `{colors.${dark}}` } };
}

// These are the sign-in page's recipes. The others are in theme.ts, and load with the other screens.
const chakraParts = defineConfig({
  preflight: true,
  globalCss: chakra.globalCss,
  theme: {
    breakpoints: chakra.breakpoints,
    // For the spinner and the skeleton.
    keyframes: {
      spin: { '0%': { transform: 'rotate(0deg)' }, '100%': { transform: 'rotate(360deg)' } },
      pulse: { '50%': { opacity: '0.5' } },
    },
    tokens: chakra.tokens,
    semanticTokens: chakra.semanticTokens,
    textStyles: chakra.textStyles,
    layerStyles: chakra.layerStyles,
    recipes: {
      button: chakra.buttonRecipe,
      heading: chakra.headingRecipe,
      icon: chakra.iconRecipe,
      input: chakra.inputRecipe,
      link: chakra.linkRecipe,
      radiomark: chakra.radiomarkRecipe,
      skeleton: chakra.skeletonRecipe,
      skipNavLink: chakra.skipNavLinkRecipe,
      spinner: chakra.spinnerRecipe,
    },
    slotRecipes: {
      alert: chakra.alertSlotRecipe,
      field: chakra.fieldSlotRecipe,
      radioGroup: chakra.radioGroupSlotRecipe,
      tabs: chakra.tabsSlotRecipe,
    },
  },
});

const FONT = `"Inter Variable", "${CARRIED_FONT}", system-ui, sans-serif`;

const gatehouse = defineConfig({
  // A site's stylesheet overrides variables such as --gatehouse-colors-brand-600.
  cssVarsPrefix: 'gatehouse',
  cssVarsRoot: chakra.cssVarsRoot,
  globalCss: {
    html: { colorPalette: 'brand', bg: 'bg.subtle', colorScheme: 'light' },
    // Almost any text can contain a long name or address with no space at which to wrap.
    '*': { overflowWrap: 'anywhere' },
    'html.dark': { colorScheme: 'dark' },
    '[tabindex="-1"]:focus': { outline: 'none' },
  },
  theme: {
    tokens: {
      fonts: { body: { value: FONT }, heading: { value: FONT } },
      colors: PALETTE,
    },
    semanticTokens: {
      radii: { l1: { value: '{radii.sm}' }, l2: { value: '{radii.md}' }, l3: { value: '{radii.xl}' } },
      colors: {
        brand: {
          solid: byMode('brand.600', 'brand.600'),
          contrast: byMode('white', 'white'),
          fg: byMode('brand.600', 'brand.300'),
          subtle: byMode('brand.50', 'brand.950'),
          muted: byMode('brand.100', 'brand.900'),
          emphasized: byMode('brand.200', 'brand.800'),
          border: byMode('gray.300', 'gray.700'),
          focusRing: byMode('brand.500', 'brand.400'),
        },
        gray: { border: byMode('gray.300', 'gray.700'), subtle: byMode('gray.100', 'gray.800') },
        bg: {
          DEFAULT: byMode('white', 'gray.950'),
          panel: byMode('white', 'gray.900'),
          muted: byMode('gray.100', 'gray.800'),
        },
        fg: { DEFAULT: byMode('gray.900', 'gray.50'), error: byMode('red.600', 'red.300') },
        border: { control: byMode('gray.400', 'gray.600') },
      },
    },
    recipes: {
      button: {
        variants: {
          variant: {
            outline: { colorPalette: 'gray', bg: 'bg.panel' },
            // Chakra lightens it, which leaves white on red too little contrast.
            solid: { _hover: { bg: 'color-mix(in srgb, {colors.colorPalette.solid}, black 12%)' } },
          },
        },
      },
      input: { variants: { variant: { outline: { borderColor: 'border.control', bg: 'bg.panel' } } } },
      textarea: { variants: { variant: { outline: { borderColor: 'border.control' } } } },
    },
  },
});

export function systemWith(recipes: SystemConfig = {}): SystemContext {
  return createSystem(defaultBaseConfig, chakraParts, recipes, gatehouse);
}
