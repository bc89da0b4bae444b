//! Corebox's line drawings, as SVG that takes its colors from the theme.
