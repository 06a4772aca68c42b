// What screen.vert gives each pixel. Every pass says what its constants are.
in vec2 in_picture;
in vec2 in_halo;
flat in vec4 constant[CONSTANT_COUNT];
