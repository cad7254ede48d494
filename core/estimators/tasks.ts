import './glm/scoring';
