// The tube's parts: one crt_mesh_vertex of app/inside/mesh.h each. Light is fixed to the eye.
uniform mat4 view, projection;

layout(location = 0) in vec3 in_place;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_colour;

out vec3 normal, towards_eye;
flat out vec4 material;

void main() {
    vec4 place = view * vec4(in_place, 1.0);
    normal = mat3(view) * in_normal;
    towards_eye = normalize(-place.xyz);
    material = in_colour;
    gl_Position = projection * place;
}
