/* Every part of the front panel is a glyph or a rounded box, shaded from its signed distance. With COPY it
 * lays the finished panel over the window instead. Colours leave with their alpha multiplied in. */
uniform sampler2D image;

in vec2 local_px;
in vec4 paint;
flat in vec2 half_px;
flat in vec4 outline, surface, texturing;

out vec4 colour;

const vec2 TOWARDS_LIGHT = vec2(-0.42, -0.91);

float noise(vec2 pixel) {
    vec2 mixed = fract(pixel * vec2(0.1731, 0.2917));
    mixed += dot(mixed, mixed.yx + 31.7);
    return fract(mixed.x * mixed.y) - 0.5;
}

vec4 box() {
    float radius = outline.z, softness = outline.w;
    float stroke = surface.x, bevel = surface.y, relief = surface.z, ribs = surface.w;
    vec2 beyond = abs(local_px) - half_px + radius;
    vec2 corner = max(beyond, 0.0);
    float edge = length(corner) + min(max(beyond.x, beyond.y), 0.0) - radius;
    vec2 side = beyond.x > beyond.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 outward = sign(local_px) * normalize(corner + 1e-3 * side);
    vec2 normal = mat2(outline.xy, -outline.y, outline.x) * outward;

    float rim = 1.0 - smoothstep(0.55 * bevel, bevel + 1e-3, -edge);
    float rib = sin(ribs * atan(local_px.y, local_px.x + 1e-4));
    normal += 0.9 * rib * vec2(-normal.y, normal.x);
    float light = relief * rim * (dot(normal, TOWARDS_LIGHT) - 0.25 * rib * rib);
    vec3 shaded = mix(paint.rgb, vec3(step(0.0, light)), min(abs(light) * (light > 0.0 ? 1.0 : 1.5), 1.0));

    float outside = stroke > 0.0 ? max(edge, -edge - stroke) : edge;
    float coverage = clamp(0.5 - outside / softness, 0.0, 1.0);
    coverage = softness > 1.0 ? smoothstep(0.0, 1.0, coverage) : coverage;
    return vec4(shaded + texturing.w * noise(gl_FragCoord.xy), paint.a * coverage);
}

void main() {
#ifdef COPY
    colour = texelFetch(image, ivec2(gl_FragCoord.xy), 0);
#else
    if (texturing.z > 0.0)
        colour = vec4(paint.rgb, paint.a * texelFetch(image, ivec2(texturing.xy + half_px + local_px), 0).r);
    else
        colour = box();
    colour.rgb *= colour.a;
#endif
}
