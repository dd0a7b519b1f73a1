package struct ValidShader {}
