// What moves is drawn over a still picture of the tube, whose depths say what stands in front.
uniform sampler2D depths;
uniform vec4 tube_box; // Its corner in pixels, and the inverse of its size.

bool is_hidden(float slack) {
    return gl_FragCoord.z > texture(depths, (gl_FragCoord.xy - tube_box.xy) * tube_box.zw).r + slack;
}
