// The package names no types.
declare module 'troika-three-text';
