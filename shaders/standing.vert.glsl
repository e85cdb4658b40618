// Follows the shader of one of the user's flat meshes. It moves each vertex, in depth alone, to an upright plane.

uniform vec2 ss_slopes;

void main() {
  ssMain();
  vec3 origin = modelViewMatrix[3].xyz;
  vec2 point = (gl_Position.xy - projectionMatrix[3].xy) / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
  gl_Position.z = projectionMatrix[2].z * (origin.z + dot(ss_slopes, point - origin.xy)) + projectionMatrix[3].z;
}
