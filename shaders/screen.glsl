// What screen.vert gives each pixel. Every pass says what its constants are.
noperspective in vec2 in_picture;
noperspective in vec2 in_halo;
flat in vec4 constant[CONSTANT_COUNT];
